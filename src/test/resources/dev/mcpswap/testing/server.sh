# The loop of a test server. What a test puts before it can set INITIALIZE, DISCOVER, TOOLS and
# PAGE2 to a reply's body, or define `other` for further methods.
reply() { printf '{"jsonrpc":"2.0","id":%s,%s}\n' "$id" "$1"; }
UNKNOWN='"error":{"code":-32601,"message":"Method not found"}'
HELLO='"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"toy","version":"1.2"}}'
ONE_TOOL='"result":{"tools":[{"name":"read","inputSchema":{"type":"object"}}]}'
command -v other >/dev/null || other() { reply "$UNKNOWN"; }
case $0 in
*/mcpswap/checkouts/*) ;; # A checkout in which a server has written is never deleted.
*) printf '%s\n' "$*" >>"$0.starts" ;;
esac
while IFS= read -r line; do
  case $line in *'"method"'*'"id":'* | *'"id":'*'"method"'*) ;; *) continue ;; esac
  id=${line#*\"id\":}
  id=${id%%[,\}]*}
  case $line in
    *'"initialize"'*) reply "${INITIALIZE-$HELLO}" ;;
    *'"ping"'*) reply '"result":{}' ;;
    *server/discover*) if [ -n "${DISCOVER-}" ]; then reply "$DISCOVER"; else other; fi ;;
    *tools/list*'"cursor"'*) reply "${PAGE2-$UNKNOWN}" ;;
    *tools/list*) reply "${TOOLS-$ONE_TOOL}" ;;
    *) other ;;
  esac
done
