package dev.mcpswap.splice.toml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.splice.Lines;
import dev.mcpswap.splice.SharedEnds;
import dev.mcpswap.splice.Utf8;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlParseOptions;
import org.tomlj.internal.TomlLexer;
import org.tomlj.internal.antlr.v4.runtime.CharStreams;
import org.tomlj.internal.antlr.v4.runtime.Token;

/**
 * A TOML text, cut at its headers. tomlj's lexer does that in a tenth of the time of a parse, and
 * holds no tokens meanwhile.
 *
 * @param all in order, starting with what stands before the first header
 * @param flaw the offset at which the lexer showed the text to be invalid, and stopped; else -1
 */
record TomlSections(List<Section> all, int flaw) {
  /** A shorter section has too few lines to slow the parser. */
  private static final int HARMLESS_BYTES = 200;

  /** Surely too deep. The parser tells at which level exactly. */
  private static final int MAX_DEPTH = 2 * TomlParseOptions.DEFAULT_MAX_NESTING_DEPTH;

  /**
   * A header with all that follows it up to the next one.
   *
   * @param end leaves out blank lines, which come and go with the next section
   */
  record Section(KeyPath header, boolean isArrayItem, int start, int end) {
    Section movedBy(int distance) {
      return new Section(header, isArrayItem, start + distance, end + distance);
    }

    /**
     * Its stretches of whole lines, without those that are blank or only a comment. tomlj's time
     * grows with the cube of how many such lines stand in a row.
     */
    List<Section> withoutEmptyLines(byte[] bytes) {
      if (end - start < HARMLESS_BYTES) {
        return List.of(this);
      }
      List<Section> stretches = new ArrayList<>();
      TomlLexer lexer = lexer(bytes, start, end);
      int from = start;
      int line = start;
      boolean isEmpty = true;
      for (Token token = lexer.nextToken();
          token.getType() != Token.EOF;
          token = lexer.nextToken()) {
        if (token.getType() != TomlLexer.NewLine) {
          isEmpty &= token.getType() == TomlLexer.WS || token.getType() == TomlLexer.Comment;
          continue;
        }
        int next = start + lexer.getCharIndex();
        if (isEmpty && from < line) {
          stretches.add(new Section(header, isArrayItem, from, line - 1));
        }
        from = isEmpty ? next : from;
        line = next;
        isEmpty = true;
      }
      stretches.add(new Section(header, isArrayItem, from, end));
      return stretches;
    }
  }

  static TomlSections of(byte[] bytes) {
    return between(Utf8.markLength(bytes), bytes.length, bytes);
  }

  /** The sections of an edit of {@code bytes}, which these are of. Only what differs is read. */
  TomlSections afterEdit(byte[] bytes, byte[] edited) {
    SharedEnds same = SharedEnds.of(bytes, edited);
    int growth = edited.length - bytes.length;
    // An unchanged section on each side is read too, which shows that the edit ends between them.
    int first = indexAt(same.head()) - 1;
    int last = indexAt(bytes.length - same.tail()) + 1;
    boolean toTheEnd = last == all.size();
    TomlSections read =
        between(
            first < 1 ? Utf8.markLength(edited) : all.get(first).start(),
            toTheEnd ? edited.length : all.get(last).end() + growth,
            edited);
    if (read.flaw >= 0
        || !(toTheEnd
            || read.all.get(read.all.size() - 1).start() == all.get(last).start() + growth)) {
      return of(edited);
    }
    List<Section> joined = new ArrayList<>(all.subList(0, Math.max(0, first)));
    // What is read from a header on starts with an empty section.
    joined.addAll(read.all.subList(first < 1 ? 0 : 1, read.all.size()));
    for (Section section : all.subList(toTheEnd ? last : last + 1, all.size())) {
      joined.add(section.movedBy(growth));
    }
    return new TomlSections(joined, -1);
  }

  private int indexAt(int offset) {
    int index = all.size() - 1;
    while (index > 0 && all.get(index).start() > offset) {
      index--;
    }
    return index;
  }

  private static TomlSections between(int from, int to, byte[] bytes) {
    TomlLexer lexer = lexer(bytes, from, to);
    List<Section> all = new ArrayList<>();
    KeyPath header = KeyPath.ROOT;
    boolean isArrayItem = false;
    int start = from;
    int end = from;
    int depth = 0;

    for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
      int type = token.getType();
      int at = from + token.getStartIndex();
      if (type == TomlLexer.TableKeyStart || type == TomlLexer.ArrayTableKeyStart) {
        int line = Lines.skipBlanksBack(bytes, at);
        KeyPath next = header(lexer, bytes, from);
        if (depth != 0 || next == null || !(line == from || Lines.startsLine(bytes, at))) {
          return new TomlSections(List.of(), at);
        }
        all.add(new Section(header, isArrayItem, start, end));
        header = next;
        isArrayItem = type == TomlLexer.ArrayTableKeyStart;
        start = line;
      } else if (type == TomlLexer.ArrayStart || type == TomlLexer.InlineTableStart) {
        depth++;
      } else if (type == TomlLexer.ArrayEnd || type == TomlLexer.InlineTableEnd) {
        depth--;
      }

      boolean isStray =
          type == TomlLexer.Error
              || type == TomlLexer.TableKeyEnd
              || type == TomlLexer.ArrayTableKeyEnd;
      if (isStray || depth > MAX_DEPTH) {
        return new TomlSections(List.of(), at);
      }
      if (type != TomlLexer.NewLine && type != TomlLexer.WS) {
        end = from + lexer.getCharIndex();
      }
    }
    all.add(new Section(header, isArrayItem, start, end));
    return new TomlSections(all, -1);
  }

  /** Read as Latin-1, every byte is one character, so token positions are byte offsets. */
  static TomlLexer lexer(byte[] bytes, int start, int end) {
    return new TomlLexer(CharStreams.fromString(new String(bytes, start, end - start, ISO_8859_1)));
  }

  /** Reads up to a header's closing bracket. Null if it has none, or no key that can be read. */
  private static @Nullable KeyPath header(TomlLexer lexer, byte[] bytes, int from) {
    int start = from + lexer.getCharIndex();
    List<String> keys = new ArrayList<>(List.of(""));
    boolean hasEscape = false;
    while (true) {
      Token token = lexer.nextToken();
      int at = from + token.getStartIndex();
      switch (token.getType()) {
        case TomlLexer.UnquotedKey, TomlLexer.StringChars ->
            keys.set(
                keys.size() - 1, new String(bytes, at, from + lexer.getCharIndex() - at, UTF_8));
        case TomlLexer.Dot -> keys.add("");
        case TomlLexer.EscapeSequence -> hasEscape = true;
        case TomlLexer.WS, TomlLexer.QuotationMark, TomlLexer.Apostrophe -> {}
        case TomlLexer.TableKeyEnd, TomlLexer.ArrayTableKeyEnd -> {
          return hasEscape
              ? unescaped(new String(bytes, start, at - start, UTF_8))
              : new KeyPath(keys);
        }
        default -> {
          return null;
        }
      }
    }
  }

  private static @Nullable KeyPath unescaped(String key) {
    try {
      return new KeyPath(Toml.parseDottedKey(key.strip()));
    } catch (IllegalArgumentException invalid) {
      return null;
    }
  }
}
