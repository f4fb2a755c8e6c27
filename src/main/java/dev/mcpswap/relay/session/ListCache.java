package dev.mcpswap.relay.session;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.core.Value;
import dev.mcpswap.server.message.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The last lists that a server gave: to tell what a new one changes, and to stand in for none. */
public final class ListCache {
  private static final int MAX_BYTES = 16 << 20;

  /** One page of one list; the first has no cursor. */
  public record Page(String method, Value cursor) {
    private static final Map<String, String> KEYS =
        Map.of(
            "tools/list", "tools",
            "prompts/list", "prompts",
            "resources/list", "resources",
            "resources/templates/list", "resourceTemplates");

    public static Optional<Page> askedBy(Message request) {
      return KEYS.containsKey(request.method())
          ? Optional.of(new Page(request.method(), request.params().get("cursor")))
          : Optional.empty();
    }

    Value params() {
      return Value.table().with("cursor", cursor);
    }

    /** The capability that it belongs to. */
    String kind() {
      return method.substring(0, method.indexOf('/'));
    }

    private String key() {
      return requireNonNull(KEYS.get(method));
    }
  }

  private final Map<Page, Message> replies = new LinkedHashMap<>();
  private final Set<String> everOffered = new HashSet<>();
  private int version;

  /** Keeps the page, and says whether it differs from what was known of it. */
  synchronized boolean learn(Page page, Message reply) {
    boolean isNew = differs(page, reply);
    replies.remove(page);
    version++;
    everOffered.addAll(toolsIn(reply));
    long kept = replies.values().stream().mapToLong(each -> each.line().length + 1000L).sum();
    if (kept + reply.line().length <= MAX_BYTES) {
      replies.put(page, reply);
    }
    return isNew;
  }

  synchronized boolean differs(Page page, Message reply) {
    Message before = replies.get(page);
    return before == null || !content(page, before).equals(content(page, reply));
  }

  synchronized Set<Page> known() {
    return Set.copyOf(replies.keySet());
  }

  /** Changes whenever a page is learned. */
  synchronized int version() {
    return version;
  }

  /** The names of the tools, as they were last listed. */
  synchronized Set<String> tools() {
    return replies.values().stream()
        .flatMap(reply -> toolsIn(reply).stream())
        .collect(Collectors.toSet());
  }

  /** Whether there are none now, or not all that there have been. */
  synchronized boolean lacksTools() {
    return version > 0 && (everOffered.isEmpty() || !tools().containsAll(everOffered));
  }

  synchronized boolean everOffered(String tool) {
    return everOffered.contains(tool);
  }

  synchronized Value toValue() {
    List<Value> pages = new ArrayList<>();
    replies.forEach(
        (page, reply) ->
            pages.add(page.params().with("method", page.method()).with("result", reply.result())));
    return Value.array(pages);
  }

  /** Takes over the pages of another relay's {@link #toValue}. */
  synchronized void startFrom(Value pages) {
    for (Value each : pages.items()) {
      Message reply = Message.of(each);
      Page.askedBy(Message.request(Value.ABSENT, reply.method(), each))
          .ifPresent(page -> learn(page, reply));
    }
  }

  private static List<String> toolsIn(Message reply) {
    return reply.result().get("tools").items().stream()
        .flatMap(tool -> tool.get("name").string().stream())
        .toList();
  }

  /** The pages to compare after a restart: those that were asked for, and each kind's first. */
  synchronized Set<Page> pages() {
    Set<Page> pages = new LinkedHashSet<>(replies.keySet());
    Session.LIST_KINDS.forEach(kind -> pages.add(new Page(kind + "/list", Value.ABSENT)));
    return pages;
  }

  synchronized void forget(Page page) {
    replies.remove(page);
  }

  /** The page as it was last seen, or else an empty one. */
  synchronized Value last(Page page, boolean modern) {
    Message reply = replies.get(page);
    return reply == null ? empty(page, modern) : reply.result();
  }

  static Value empty(Page page, boolean modern) {
    Value result = Value.table().with(page.key(), Value.array(List.of()));
    return modern
        ? result
            .with("resultType", "complete")
            .with("ttlMs", Value.of(0))
            .with("cacheScope", "private")
        : result;
  }

  private static List<Value> content(Page page, Message reply) {
    return List.of(reply.result().get(page.key()), reply.result().get("nextCursor"));
  }
}
