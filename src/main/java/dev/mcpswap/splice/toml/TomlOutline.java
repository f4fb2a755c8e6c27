package dev.mcpswap.splice.toml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.splice.Lines;
import dev.mcpswap.splice.toml.TomlSections.Section;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.tomlj.Toml;
import org.tomlj.internal.TomlLexer;
import org.tomlj.internal.TomlParser;
import org.tomlj.internal.antlr.v4.runtime.CommonTokenStream;
import org.tomlj.internal.antlr.v4.runtime.ParserRuleContext;
import org.tomlj.internal.antlr.v4.runtime.RecognitionException;
import org.tomlj.internal.antlr.v4.runtime.Token;

/**
 * Where the headers, pairs, comments and commas stand in those sections of a valid TOML text that
 * an edit has to look at.
 *
 * <p>This is the one class that uses tomlj's internal parse tree. Its public writer respells
 * comments and moves whole sections when asked to keep the comment of a removed key, and its public
 * positions do not say where a value ends.
 */
final class TomlOutline {
  /**
   * A header, or a key with its value.
   *
   * @param path from the root of the document
   * @param base the section or inline table that the key is written relative to
   * @param valueStart -1 for a header
   * @param pairs the pairs of the value, if that is an inline table
   */
  record Statement(
      KeyPath path, KeyPath base, int start, int valueStart, int end, List<Statement> pairs) {
    boolean isHeader() {
      return valueStart < 0;
    }
  }

  private final byte[] bytes;

  private final List<Statement> statements = new ArrayList<>();
  private final NavigableMap<Integer, String> comments = new TreeMap<>();
  private final TreeSet<Integer> commas = new TreeSet<>();

  /** Where the section that is being added starts. Its tokens count from there. */
  private int offset;

  private TomlOutline(byte[] bytes) {
    this.bytes = bytes;
  }

  /**
   * Outlines the sections at and below {@code path}, those above it, the last one below each of its
   * parents, and the one after each of these.
   */
  static TomlOutline around(KeyPath path, byte[] bytes, List<Section> sections) {
    BitSet wanted = new BitSet();
    int lastIsKnownUpTo = 0;
    for (int i = sections.size() - 1; i >= 0; i--) {
      KeyPath header = sections.get(i).header();
      boolean isLast = false;
      while (lastIsKnownUpTo < path.size() && header.startsWith(path.prefix(lastIsKnownUpTo + 1))) {
        lastIsKnownUpTo++;
        isLast = true;
      }
      if (isLast || header.startsWith(path) || path.startsWith(header)) {
        wanted.set(i, Math.min(i + 2, sections.size()));
      }
    }
    TomlOutline outline = new TomlOutline(bytes);
    wanted.stream().forEach(i -> outline.add(sections, i));
    return outline;
  }

  /** The offset of the first syntax error in a text that has one. */
  static int firstError(byte[] bytes, int offset) {
    List<Integer> errors = new ArrayList<>();
    TomlParser parser =
        new TomlParser(new CommonTokenStream(TomlSections.lexer(bytes, offset, bytes.length))) {
          @Override
          public void notifyErrorListeners(Token token, String message, RecognitionException e) {
            errors.add(offset + token.getStartIndex());
          }
        };
    parser.toml();
    return errors.isEmpty() ? bytes.length : errors.get(0);
  }

  /** The headers and the pairs that have lines of their own, in order. */
  List<Statement> statements() {
    return statements;
  }

  List<String> comments(int start, int end) {
    return List.copyOf(comments.subMap(start, end).values());
  }

  /** The offset of the first comma in the range, or -1. */
  int comma(int start, int end) {
    Integer comma = commas.ceiling(start);
    return comma == null || comma >= end ? -1 : comma;
  }

  /** The start of the first line from {@code lineStart} on that is not just a comment. */
  int skipCommentLines(int lineStart) {
    int at = lineStart;
    while (comments.containsKey(Lines.skipBlanks(bytes, at))) {
      at = Lines.next(bytes, at);
    }
    return at;
  }

  /** Where a statement's lines end, with the comments right below unless they head what follows. */
  int endWithComments(int index) {
    int below = Lines.next(bytes, statements.get(index).end());
    int afterComments = skipCommentLines(below);
    boolean headNext =
        index + 1 < statements.size()
            && statements.get(index + 1).isHeader()
            && statements.get(index + 1).start() == Lines.skipBlanks(bytes, afterComments);
    return headNext ? below : afterComments;
  }

  /** Whether a comment stands in a statement at or under {@code path}, or ends its section. */
  boolean holdsComment(KeyPath path) {
    for (int i = 0; i < statements.size(); i++) {
      Statement statement = statements.get(i);
      int below = Lines.next(bytes, statement.end());
      // Below a dotted key or an inline table, a comment is the enclosing section's.
      int end = statement.base().startsWith(path) ? endWithComments(i) : below;
      if (statement.path().startsWith(path)
          ? !comments(statement.start(), end).isEmpty()
          : holdsComment(statement.pairs(), path)) {
        return true;
      }
    }
    return false;
  }

  private boolean holdsComment(List<Statement> pairs, KeyPath path) {
    return pairs.stream()
        .anyMatch(
            pair ->
                pair.path().startsWith(path)
                    ? !comments(pair.start(), pair.end()).isEmpty()
                    : holdsComment(pair.pairs(), path));
  }

  private void add(List<Section> sections, int index) {
    offset = sections.get(index).start();
    int end = index + 1 < sections.size() ? sections.get(index + 1).start() : bytes.length;
    CommonTokenStream tokens = new CommonTokenStream(TomlSections.lexer(bytes, offset, end));
    TomlParser parser = new TomlParser(tokens);
    parser.removeErrorListeners();
    addStatements(parser.toml().expression());
    tokens.getTokens().forEach(this::addToken);
  }

  private void addStatements(List<TomlParser.ExpressionContext> expressions) {
    KeyPath section = KeyPath.ROOT;
    for (TomlParser.ExpressionContext expression : expressions) {
      TomlParser.TableContext table = expression.table();
      if (table == null) {
        statements.add(pair(expression.keyval(), section));
      } else {
        TomlParser.ArrayTableContext array = table.arrayTable();
        section = key(array == null ? table.standardTable().key() : array.key());
        statements.add(new Statement(section, section, start(table), -1, end(table), List.of()));
      }
    }
  }

  private Statement pair(TomlParser.KeyvalContext pair, KeyPath base) {
    KeyPath path = base.resolve(key(pair.key()));
    TomlParser.InlineTableContext inline = pair.val().inlineTable();
    List<Statement> pairs = new ArrayList<>();
    if (inline != null && inline.inlineTableValues() != null) {
      inline.inlineTableValues().inlineTableValue().forEach(v -> pairs.add(pair(v.keyval(), path)));
    }
    return new Statement(path, base, start(pair), start(pair.val()), end(pair), pairs);
  }

  private void addToken(Token token) {
    int start = offset + token.getStartIndex();
    if (token.getType() == TomlLexer.Comment) {
      comments.put(start, text(start, offset + token.getStopIndex() + 1));
    } else if (token.getType() == TomlLexer.Comma) {
      commas.add(start);
    }
  }

  private KeyPath key(TomlParser.KeyContext key) {
    String text = text(start(key), end(key));
    return TomlText.isBareKey(text) ? KeyPath.of(text) : new KeyPath(Toml.parseDottedKey(text));
  }

  private String text(int start, int end) {
    return new String(bytes, start, end - start, UTF_8);
  }

  private int start(ParserRuleContext node) {
    return offset + node.getStart().getStartIndex();
  }

  private int end(ParserRuleContext node) {
    return offset + node.getStop().getStopIndex() + 1;
  }
}
