module example.org/demo-mcp

go 1.21
