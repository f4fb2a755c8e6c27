# shellcheck shell=sh
# A stand-in for Codex that stays connected to its entry, and an editor for the demo's server.
# Whoever sources this sets $home and $jdk, and stands in the checkout.
: "${home:?}" "${jdk:?}"

connect() {
  mkfifo "$home/calls" "$home/answers"
  env -i "$jdk/java" -cp "$home/released" DemoAgent "$home/.codex/config.toml" \
    <"$home/calls" >"$home/answers" &
  agent=$!
  exec 3>"$home/calls" 4<"$home/answers"
}

disconnect() {
  exec 3>&- 4<&-
  wait "$agent"
}

# Fails unless the answer has the given text.
search() {
  echo search >&3
  read -r answer <&4
  printf 'The agent calls search: %s\n' "$answer" | sed 's/\\n/\
/g; s/\\"/"/g'
  case $answer in *"$1"*) ;; *) exit 1 ;; esac
}

# Applies a sed script to the server, and shows the new line.
edit() {
  sed "$1" DemoServer.java >"$home/saved"
  mv "$home/saved" DemoServer.java
  printf 'You save DemoServer.java: %s\n' "$(grep -o 'return "Found.*' DemoServer.java)"
}
