extensions:
  demo:
    enabled: true
    name: demo
    type: stdio
    cmd: /bin/cat # Mine.
    args: [@ROOT@/home/.cache/mcpswap/checkouts/demo-mcp-pr7-c055b9b2ff28/server]
