package dev.mcpswap.splice.toml;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.ParsedDocument;
import dev.mcpswap.splice.Replacement;
import dev.mcpswap.splice.Utf8;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlPosition;

/** A TOML text and the values that tomlj reads from it. */
public final class TomlDocument extends ParsedDocument {
  /** Enough to tell what is wrong. tomlj would hold every token up to the end of the text. */
  private static final int READ_PAST_FLAW = 4096;

  private final TomlSections sections;
  private final TomlValues values;

  public TomlDocument(byte[] bytes) {
    this(bytes, TomlSections.of(bytes), null);
  }

  private TomlDocument(byte[] bytes, TomlSections found, @Nullable TomlValues earlier) {
    super(Format.TOML, bytes);
    if (found.flaw() >= 0) {
      // The parser has the better words for it, and may find an earlier error.
      TomlParse.of(Arrays.copyOf(bytes, Math.min(bytes.length, found.flaw() + READ_PAST_FLAW)));
      throw syntaxError(bytes, found.flaw(), "not valid TOML");
    }
    sections = found;
    values = new TomlValues(bytes, found.all(), earlier);
  }

  /** Parses the whole text again, which is fine for a message. */
  @Override
  public Utf8.Position positionOf(KeyPath path) {
    TomlPosition at = requireNonNull(TomlParse.of(bytes()).inputPositionOf(path.keys()));
    return new Utf8.Position(at.line(), at.column());
  }

  @Override
  public boolean holdsComment(KeyPath path) {
    return TomlOutline.around(path, bytes(), sections.all()).holdsComment(path);
  }

  @Override
  protected Value root() {
    return values.root();
  }

  @Override
  protected Document parseEdited(byte[] edited) {
    return new TomlDocument(edited, sections.afterEdit(bytes(), edited), values);
  }

  @Override
  protected List<Replacement> edits(byte[] text, KeyPath path, Value value) {
    return new TomlEditor(text, TomlOutline.around(path, text, sections.all()), root())
        .change(path, value);
  }
}
