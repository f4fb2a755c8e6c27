package dev.mcpswap.splice.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.Lines;
import dev.mcpswap.splice.Utf8;
import dev.mcpswap.splice.yaml.YamlNode.Member;
import dev.mcpswap.splice.yaml.YamlNode.Style;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Makes an outline from the parser's events. Its composed nodes would not do: they give an alias
 * the place of its anchor, and a block the blank lines and comments that follow it.
 */
final class YamlReader {
  /** A few lines of aliases of aliases can stand for more values than any machine holds. */
  private static final int MAX_ALIASED = 1_000_000;

  private final byte[] bytes;
  private final boolean asYaml11;
  private final Iterator<Event> events;
  private final Set<YamlNode> shared = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Anchor, YamlNode> anchored = new HashMap<>();
  private final NavigableSet<Integer> comments = new TreeSet<>();
  private int searchedForComments;
  private long aliased;

  // The parser counts code points. This is the last place that was turned into an offset.
  private int codePoints;
  private int offset;

  private YamlReader(byte[] bytes, boolean asYaml11) {
    this.bytes = bytes;
    this.asYaml11 = asYaml11;
    offset = Utf8.markLength(bytes);
    String text = new String(bytes, offset, bytes.length - offset, UTF_8);
    // In one piece, since the parser copies all of a long scalar whenever it reads some more.
    LoadSettings settings =
        LoadSettings.builder()
            .setBufferSize(text.length() + 2)
            .setCodePointLimit(Integer.MAX_VALUE)
            .build();
    events = new Parse(settings).parseString(YamlLeniency.masked(text)).iterator();
  }

  /** With {@code asYaml11}, as {@link Format#YAML_1_1}. */
  static YamlOutline read(byte[] bytes, boolean asYaml11) {
    return new YamlReader(bytes, asYaml11).outline();
  }

  private YamlOutline outline() {
    YamlNode root = new YamlNode(Value.ABSENT, Style.NOTHING, 0, 0, Map.of(), List.of(), 0, 0);
    next(); // The start of the stream.
    if (next() instanceof DocumentStartEvent) {
      root = node(next(), 0);
      next(); // The end of the document.
      if (next() instanceof DocumentStartEvent second) {
        throw error(startOf(second), "a second document starts here");
      }
    }
    if (root.value().isPresent() && !root.isMap() && !root.value().equals(Value.textOrNull(null))) {
      throw error(root.start(), "the top level is not a map");
    }
    passOver(bytes.length, bytes.length);
    return new YamlOutline(bytes, root, comments, shared);
  }

  private YamlNode node(Event event, int depth) {
    if (event instanceof AliasEvent alias) {
      return alias(alias, depth);
    }
    YamlNode node =
        event instanceof ScalarEvent scalar
            ? scalar(scalar)
            : collection((CollectionStartEvent) event, depth + 1);
    ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchored.put(anchor, node));
    return node;
  }

  private YamlNode alias(AliasEvent alias, int depth) {
    int start = startOf(alias);
    YamlNode target = anchored.get(alias.getAlias());
    if (target == null) {
      throw error(start, "an alias without a finished anchor before it");
    }
    aliased += target.size();
    if (aliased > MAX_ALIASED) {
      throw error(start, "its aliases stand for more than a million values");
    }
    checkNesting(depth + target.height(), start);
    shared.add(target);
    return target.aliasAt(start, endOf(alias));
  }

  private YamlNode scalar(ScalarEvent scalar) {
    int end = endOf(scalar);
    int start = afterAnchor(startOf(scalar), end);
    String text = YamlLeniency.restored(scalar.getValue(), scalar.isDQuoted());
    boolean block = scalar.isLiteral() || scalar.isFolded();
    // The line of a block's `|` can have a comment, and its last line ends are in its span.
    passOver(block ? Math.min(end, Lines.end(bytes, start)) : start, end);
    while (block && Lines.isLineEnd(bytes[end - 1])) {
      end--;
    }
    Value value =
        scalar.isPlain() && scalar.getTag().filter(tag -> tag.endsWith(":str")).isEmpty()
            ? YamlText.meaningOf(text, asYaml11)
            : Value.of(text);
    Style style =
        block
            ? Style.BLOCK
            : !scalar.isPlain() ? Style.QUOTED : start == end ? Style.NOTHING : Style.PLAIN;
    return new YamlNode(value, style, start, end, Map.of(), List.of(), 1, 0);
  }

  /** An anchor is no part of what an edit of the scalar replaces. */
  private int afterAnchor(int start, int end) {
    int at = start;
    while (at < end
        && bytes[start] == '&'
        && !Lines.isBlank(bytes[at])
        && !Lines.isLineEnd(bytes[at])) {
      at++;
    }
    at = Lines.skipBlanks(bytes, at);
    return at < end && !Lines.isLineEnd(bytes[at]) && bytes[at] != '#' ? at : start;
  }

  private YamlNode collection(CollectionStartEvent opening, int depth) {
    int start = endOf(opening);
    // The event takes in an opening bracket, and the first dash of a list that is not indented.
    boolean isMap = opening instanceof MappingStartEvent;
    start -= opening.isFlow() || (!isMap && start > 0 && bytes[start - 1] == '-') ? 1 : 0;
    checkNesting(depth, start);
    Map<String, Member> members = new LinkedHashMap<>();
    List<YamlNode> children = new ArrayList<>();
    int end = start;
    Event event = next();
    for (; !(event instanceof CollectionEndEvent); event = next()) {
      if (isMap) {
        Member member = member(event, depth);
        if (members.remove(member.key()) != null && !asYaml11) {
          throw error(member.start(), "a key that this map has already");
        }
        members.put(member.key(), member);
        children.add(member.node());
        end = member.end();
      } else {
        children.add(node(event, depth));
        end = children.get(children.size() - 1).end();
      }
    }

    return new YamlNode(
        isMap ? table(members.values()) : array(children),
        opening.isFlow() ? Style.FLOW : Style.BLOCK,
        start,
        opening.isFlow() ? endOf(event) : end,
        members,
        isMap ? List.of() : children,
        1 + children.stream().mapToLong(YamlNode::size).sum(),
        1 + children.stream().mapToInt(YamlNode::height).max().orElse(0));
  }

  private Member member(Event event, int depth) {
    YamlNode key = node(event, depth);
    String name =
        event instanceof ScalarEvent scalar
            ? YamlLeniency.restored(scalar.getValue(), scalar.isDQuoted())
            : key.value().string().orElseGet(() -> YamlText.inline(key.value()));
    int colon = YamlOutline.next(bytes, key.end(), ':');
    return new Member(
        name,
        key,
        YamlOutline.keyStart(bytes, key.start()),
        colon < 0 ? key.end() : colon + 1,
        node(next(), depth));
  }

  private Value table(Collection<Member> members) {
    Map<String, Value> values = new LinkedHashMap<>();
    members.forEach(member -> values.put(member.key(), member.node().value()));
    Value merged = asYaml11 ? values.remove(YamlText.MERGE_KEY) : null;
    if (merged != null) {
      for (Value other : merged instanceof Value.Array ? merged.items() : List.of(merged)) {
        other.members().forEach(values::putIfAbsent);
      }
    }
    return new Value.Table(values);
  }

  private static Value array(List<YamlNode> items) {
    return Value.array(items.stream().map(YamlNode::value).toList());
  }

  /** Notes the comments before a scalar. Outside scalars, a {@code #} can be nothing else. */
  private void passOver(int start, int end) {
    int i = searchedForComments;
    while (i < start) {
      if (bytes[i] == '#') {
        comments.add(i);
        i = Lines.end(bytes, i);
      }
      i++;
    }
    searchedForComments = Math.max(searchedForComments, end);
  }

  private void checkNesting(int depth, int at) {
    if (depth > Document.MAX_NESTING) {
      throw error(at, "nested more than " + Document.MAX_NESTING + " levels deep");
    }
  }

  /** The parser's messages quote the text, which may be a secret. */
  private Event next() {
    try {
      return events.next();
    } catch (MarkedYamlEngineException e) {
      int at = e.getProblemMark().map(Mark::getIndex).map(this::offsetOf).orElse(offset);
      throw flawNear(at);
    } catch (ReaderException e) {
      throw error(offsetOf(e.getPosition()), "a control character, which YAML does not allow");
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw error(offset, "not valid YAML");
    }
  }

  /** What looks like a space and is none cannot be seen in an editor, so it is named. */
  private Problem flawNear(int at) {
    if (at < bytes.length && bytes[at] == '\t') {
      return error(at, "a tab, where YAML takes only spaces");
    }
    boolean noBreakSpace = new String(bytes, 0, Lines.end(bytes, at), UTF_8).contains("\u00a0");
    String hint = ", perhaps because of a no-break space (U+00A0) here or above";
    return error(at, "not valid YAML" + (noBreakSpace ? hint : ""));
  }

  private Problem error(int at, String cause) {
    return Document.syntaxError(bytes, at, cause);
  }

  private int startOf(Event event) {
    return offsetOf(event.getStartMark().orElseThrow().getIndex());
  }

  private int endOf(Event event) {
    return offsetOf(event.getEndMark().orElseThrow().getIndex());
  }

  private int offsetOf(int index) {
    while (codePoints != index && (index < codePoints || offset < bytes.length)) {
      int step = Integer.signum(index - codePoints);
      codePoints += step;
      do {
        offset += step;
      } while (offset < bytes.length && Utf8.isContinuation(bytes[offset]));
    }
    return offset;
  }
}
