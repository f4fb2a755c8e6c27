extensions:
  demo:
    enabled: true
    name: demo
    type: stdio
    cmd: demo-mcp # Mine.
    args: []
