"""The MCP server: a door for coding agents. It can show a gate, and has no way to pass one."""
