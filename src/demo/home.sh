# shellcheck shell=sh
# Fills a throwaway home folder, for scripts/demo and for the test of the manual's examples.
# Whoever sources this sets $home and $clone, and puts the demo's classes into $home/released.
: "${home:?}" "${clone:?}"
mkdir -p "$home/bin" "$home/.codex" "$home/.gemini" "$home/released" "$home/notes-mcp"
cd "$home/notes-mcp" || exit

# Three agents count as installed. They are never started.
for cli in claude codex gemini; do
  echo '#!/bin/sh' >"$home/bin/$cli"
  chmod +x "$home/bin/$cli"
done

# The released server, as the agents know it.
cat >"$home/released/tools.json" <<'END'
[{"name": "search", "description": "Search the notes.",
  "inputSchema": {"type": "object", "properties": {"query": {"type": "string"}}}}]
END
printf '#!/bin/sh\nexec java -cp "%s" DemoServer "$@"\n' "$home/released" >"$home/bin/notes-mcp"
chmod +x "$home/bin/notes-mcp"

cat >"$home/.claude.json" <<'END'
{
  "numStartups": 412,
  "mcpServers": {
    "notes": {
      "type": "stdio",
      "command": "notes-mcp",
      "args": ["--read-only"],
      "env": {"NOTES_TOKEN": "not-a-real-token"}
    }
  }
}
END
cat >"$home/.codex/config.toml" <<'END'
model_reasoning_effort = "medium"

# Never let it delete anything.
[mcp_servers.notes]
command = "notes-mcp"
args = ["--read-only"]
disabled_tools = ["delete"]
END
cat >"$home/.gemini/settings.json" <<'END'
{
  "security": {"folderTrust": {"enabled": false}},
  "mcpServers": {
    // The release, for everyday use.
    "notes": {"command": "notes-mcp", "args": ["--read-only"]}
  }
}
END

# The checkout. Its branch main is the release.
cp "$clone/src/demo/DemoServer.java" "$home/released/tools.json" .
echo /out/ >.gitignore
cat >.mcpswap.toml <<'END'
server = "notes"
build = ["javac", "-d", "out", "DemoServer.java"]
command = ["java", "-cp", "{repo}/out:{repo}", "DemoServer"]
END
# The caller's own git settings, such as hooks and signing, must not reach this repository.
demo_git() {
  env -i HOME="$home" PATH="$PATH" GIT_CONFIG_NOSYSTEM=1 \
    git -c init.defaultBranch=main -c user.name=demo -c user.email=demo@example.invalid "$@"
}
demo_git init -q --bare "$home/origin.git"
demo_git init -q
demo_git remote add origin "$home/origin.git"
demo_git add -A
demo_git commit -q -m "Release 1.0"

# The branch that is checked out has a change to review, and is also pull request 42.
demo_git checkout -q -b archive
cat >tools.json <<'END'
[{"name": "search", "description": "Search the notes.",
  "inputSchema": {"type": "object", "required": ["folder"],
    "properties": {"query": {"type": "string"}, "folder": {"type": "string"}}}},
 {"name": "archive", "description": "Move a note to the archive.",
  "inputSchema": {"type": "object"}}]
END
demo_git commit -q -a -m "Add folders and an archive"
demo_git push -q origin main HEAD:refs/pull/42/head
# A stand-in for gh says that it comes from a fork.
cat >"$home/bin/gh" <<'END'
#!/bin/sh
echo '{"title": "Add folders and an archive", "state": "OPEN", "isCrossRepository": true}'
END
chmod +x "$home/bin/gh"
