package dev.mcpswap.splice.toml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.model.KeyPath;
import dev.mcpswap.splice.Lines;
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
  /**
   * A header with all that follows it up to the next one.
   *
   * @param end leaves out blank lines, which come and go with the next section
   */
  record Section(KeyPath header, boolean isArrayItem, int start, int end) {}

  static TomlSections of(byte[] bytes) {
    int mark = Utf8.markLength(bytes);
    TomlLexer lexer = lexer(bytes, mark, bytes.length);
    List<Section> all = new ArrayList<>();
    KeyPath header = KeyPath.ROOT;
    boolean isArrayItem = false;
    int start = mark;
    int end = mark;
    int depth = 0;
    for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
      int type = token.getType();
      int at = mark + token.getStartIndex();
      if (type == TomlLexer.TableKeyStart || type == TomlLexer.ArrayTableKeyStart) {
        int line = Lines.skipBlanksBack(bytes, at);
        KeyPath next = header(lexer, bytes, mark);
        if (depth != 0 || next == null || !(line == mark || Lines.startsLine(bytes, at))) {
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
      // The parser decides at which level exactly the nesting is too deep.
      if (type == TomlLexer.Error || depth > 2 * TomlParseOptions.DEFAULT_MAX_NESTING_DEPTH) {
        return new TomlSections(List.of(), at);
      }
      if (type != TomlLexer.NewLine && type != TomlLexer.WS) {
        end = mark + lexer.getCharIndex();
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
  private static @Nullable KeyPath header(TomlLexer lexer, byte[] bytes, int mark) {
    int start = mark + lexer.getCharIndex();
    List<String> keys = new ArrayList<>(List.of(""));
    boolean hasEscape = false;
    while (true) {
      Token token = lexer.nextToken();
      int at = mark + token.getStartIndex();
      switch (token.getType()) {
        case TomlLexer.UnquotedKey, TomlLexer.StringChars ->
            keys.set(
                keys.size() - 1, new String(bytes, at, mark + lexer.getCharIndex() - at, UTF_8));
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
