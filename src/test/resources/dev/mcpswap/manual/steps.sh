# What happens between the examples of the manual; see ExamplesTest.

python_project() {
  mkdir ~/weather-mcp
  cat >~/weather-mcp/pyproject.toml <<'END'
[project]
name = "weather-mcp"
version = "1.0.0"

[project.scripts]
weather-mcp = "weather:main"
END
  cat >>~/.codex/config.toml <<'END'

[mcp_servers.weather]
command = "uvx"
args = ["weather-mcp", "--units", "metric"]
END
  # A dry run starts nothing, so uv only has to be found.
  cp ~/bin/codex ~/../bin/uv
}

edit_while_connected() {
  . "$clone/src/demo/agent.sh"
  # What the server logs and what it answers can be recorded in either order.
  edit '/System.err/d'
  connect
  search "1 notes."
  edit 's/1 notes/1 note/'
  search "1 note."
  disconnect
}

conflict() {
  sed 's/--read-only/--debug/' ~/.codex/config.toml >~/saved
  mv ~/saved ~/.codex/config.toml
}

lose_program() {
  mv ~/bin/notes-mcp ~/lost
}

find_program() {
  mv ~/lost ~/bin/notes-mcp
}

mend_the_plural() {
  sed 's/1 notes/1 note/' DemoServer.java >edited
  mv edited DemoServer.java
}
