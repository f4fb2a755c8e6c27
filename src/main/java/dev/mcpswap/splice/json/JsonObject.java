package dev.mcpswap.splice.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where an object and its members stand in the text. No value is read to find that out.
 *
 * @param open the offset of the opening brace
 * @param close the offset of the closing brace
 * @param byKey filled at the first lookup, which most objects never get
 */
record JsonObject(int open, int close, List<Member> members, Map<String, Member> byKey) {
  /**
   * One key and its value.
   *
   * @param object the value's own members, if the same pass already found them
   */
  record Member(String key, int start, int valueStart, int end, @Nullable JsonObject object) {}

  /**
   * Checks the whole stretch, and indexes two levels in that one pass: the bulk of a large config
   * stands under the second. Empty if the text holds no value at all.
   */
  static Optional<JsonObject> scan(JsonTokens tokens) {
    return tokens.read(
        parser -> {
          JsonToken first = parser.nextToken();
          if (first == null) {
            return Optional.empty();
          }
          if (first != JsonToken.START_OBJECT) {
            throw tokens.errorAt(tokens.startOf(parser), "the top level is not a map");
          }
          return Optional.of(index(tokens, parser, true));
        });
  }

  /** The member that counts: among duplicate keys, the last. */
  Optional<Member> member(String key) {
    if (byKey.isEmpty()) {
      members.forEach(member -> byKey.put(member.key(), member));
    }
    return Optional.ofNullable(byKey.get(key));
  }

  Set<String> keys() {
    return new LinkedHashSet<>(members.stream().map(Member::key).toList());
  }

  private static JsonObject index(JsonTokens tokens, JsonParser parser, boolean descend)
      throws IOException {
    int open = tokens.startOf(parser);
    List<Member> members = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      int start = tokens.startOf(parser);
      JsonToken token = parser.nextToken();
      int valueStart = tokens.startOf(parser);
      JsonObject object = null;
      int end;
      if (token == JsonToken.START_OBJECT && descend) {
        object = index(tokens, parser, false);
        end = object.close + 1;
      } else if (token.isStructStart()) {
        end = tokens.startOf(parser.skipChildren()) + 1;
      } else if (token == JsonToken.VALUE_STRING) {
        // Jackson would build the whole string just to tell where it ends.
        end = JsonTrivia.endOfString(tokens.bytes(), valueStart);
      } else {
        end = JsonTrivia.endOfLiteral(tokens.bytes(), valueStart);
      }
      members.add(new Member(key, start, valueStart, end, object));
    }
    return new JsonObject(open, tokens.startOf(parser), members, new HashMap<>());
  }
}
