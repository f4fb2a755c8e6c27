package dev.mcpswap.splice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Seeds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The number of tries stands in junit-platform.properties. */
@AnyJdk
class GeneratedDocumentsTest {
  @Property(seed = Seeds.FIXED)
  void anEditGivesTheIntendedValueAndKeepsEveryComment(
      @ForAll Format format, @ForAll Random seeds) {
    for (int i = 0; i < 10; i++) {
      Random random = Seeds.next(seeds);
      Documents documents = new Documents(random, format);
      Value root = documents.table(4);
      String text = documents.write(root);
      Document document = Document.parse(format, text.getBytes(UTF_8));
      assertThat(document.at(KeyPath.ROOT)).as(text).isEqualTo(root);

      KeyPath path = somePath(random, documents, root);
      Value value =
          switch (random.nextInt(3)) {
            case 0 -> Value.ABSENT;
            case 1 -> root.at(path).mergedWith(documents.table(2));
            default -> documents.value(2);
          };
      String what = path + " = " + Json.compact(value) + " in\n" + text;
      Document edited;
      try {
        edited = document.with(path, value);
      } catch (Problem refused) {
        throw new AssertionError(what + "\ngave\n" + utf8(document.splice(path, value)), refused);
      }
      what += "\ngave\n" + utf8(edited.bytes());
      Value marker = Value.of("here");
      assertThat(edited.at(path)).as(what).isEqualTo(value);
      assertThat(Document.parse(format, edited.bytes()).at(KeyPath.ROOT))
          .as(what)
          .isEqualTo(edited.at(KeyPath.ROOT));
      assertThat(edited.at(KeyPath.ROOT).with(path, marker))
          .as(what)
          .isEqualTo(root.with(path, marker));
      assertThat(Documents.commentsIn(edited.bytes()))
          .as(what)
          .isEqualTo(Documents.commentsIn(document.bytes()));
      assertThat(edited.hasByteOrderMark()).isEqualTo(document.hasByteOrderMark());
      if (!root.at(path).isPresent()) {
        assertThat(isSubsequence(text, utf8(edited.bytes()))).as(what).isTrue();
      }
      Undo.between(document.bytes(), edited.bytes())
          .applyTo(edited.bytes())
          .ifPresent(undone -> assertThat(utf8(undone)).isEqualTo(text));
    }
  }

  @Property(seed = Seeds.FIXED)
  void replacingAStringChangesNoOtherByte(@ForAll Format format, @ForAll Random seeds) {
    Random random = Seeds.next(seeds);
    Documents documents = new Documents(random, format);
    Value root = documents.table(4);
    KeyPath path = somePath(random, documents, root);
    String text = documents.write(root.with(path, Value.of("OLD")));

    Document edited = Document.parse(format, text.getBytes(UTF_8)).with(path, Value.of("NEW"));

    String spelling = format.isYaml() ? "$1NEW$1" : "\"NEW\"";
    assertThat(utf8(edited.bytes())).isEqualTo(text.replaceFirst("([\"'])OLD\\1", spelling));
  }

  @Property(seed = Seeds.FIXED)
  void aRemovalOnlyTakesBytesAway(@ForAll Format format, @ForAll Random seeds) {
    Random random = Seeds.next(seeds);
    Documents documents = new Documents(random, format);
    Value root = documents.table(4);
    KeyPath path = somePath(random, documents, root);
    String text = documents.write(root.with(path, Value.of(7)));

    String edited =
        utf8(Document.parse(format, text.getBytes(UTF_8)).with(path, Value.ABSENT).bytes());

    // A YAML block that loses its last member needs braces to stay a map.
    String rest = edited.replaceAll(format.isYaml() ? "\\s|\\{}" : "\\s", "");
    assertThat(isSubsequence(rest, text)).as(text + "\n" + edited).isTrue();
  }

  @Property(seed = Seeds.FIXED)
  void damagedInputParsesOrGivesAPosition(@ForAll Format format, @ForAll Random seeds) {
    for (int i = 0; i < 10; i++) {
      Random random = Seeds.next(seeds);
      Documents documents = new Documents(random, format);
      byte[] bytes = documents.write(documents.table(3)).getBytes(UTF_8);
      if (random.nextBoolean()) {
        bytes = Arrays.copyOf(bytes, random.nextInt(bytes.length + 1));
      }
      for (int n = random.nextInt(3); n > 0 && bytes.length > 0; n--) {
        int meaningful = "\"'\\{}[],:=./*#\r\n &|-".charAt(random.nextInt(20));
        bytes[random.nextInt(bytes.length)] =
            (byte) (random.nextBoolean() ? meaningful : 1 + random.nextInt(255));
      }
      try {
        Document.parse(format, bytes).with(KeyPath.of("servers", "demo"), Value.of("x"));
      } catch (Problem problem) {
        assertThat(problem).as(utf8(bytes)).hasMessageMatching("(?s)line \\d+, column \\d+: .*");
      }
    }
  }

  /** A version takes over what it has in common with the one before, which must never show. */
  @Property(seed = Seeds.FIXED)
  void aVersionOfATomlTextReadsAsItDoesAlone(@ForAll Random seeds) {
    Random random = Seeds.next(seeds);
    Documents documents = new Documents(random, Format.TOML);
    Value root = Value.table();
    for (int i = 0; i < 6; i++) {
      root = root.with(KeyPath.of("t" + i % 2, "s" + i), documents.table(2));
    }
    Document document = Document.parse(Format.TOML, documents.write(root).getBytes(UTF_8));
    List<String> lines =
        List.of(
            "", "[t0.s0]", "[t1.new]", "[t1]", "[[t0]]", "k = 1", "k = '''", "# '''", "k = [", "]");
    for (int i = 0; i < 20; i++) {
      List<String> text = new ArrayList<>(List.of(utf8(document.bytes()).split("\n", -1)));
      text.add(random.nextInt(text.size()), lines.get(random.nextInt(lines.size())));
      text.set(random.nextInt(text.size()), lines.get(random.nextInt(lines.size())));
      byte[] version = String.join("\n", text).getBytes(UTF_8);
      Document earlier = document;

      Optional<Document> asVersion = ifValid(() -> earlier.parseVersion(version));

      assertThat(asVersion.map(each -> each.at(KeyPath.ROOT)))
          .as(utf8(earlier.bytes()) + "\nbecame\n" + utf8(version))
          .isEqualTo(
              ifValid(() -> Document.parse(Format.TOML, version))
                  .map(each -> each.at(KeyPath.ROOT)));
      document = asVersion.orElse(document);
    }
  }

  private static Optional<Document> ifValid(Supplier<Document> parser) {
    try {
      return Optional.of(parser.get());
    } catch (Problem invalid) {
      return Optional.empty();
    }
  }

  /** A path through tables of {@code root}, which ends at a member or goes on to new keys. */
  private static KeyPath somePath(Random random, Documents documents, Value root) {
    KeyPath path = KeyPath.ROOT;
    do {
      List<String> keys = List.copyOf(root.at(path).members().keySet());
      boolean known = !keys.isEmpty() && random.nextInt(4) > 0;
      path = path.child(known ? keys.get(random.nextInt(keys.size())) : documents.word());
    } while (root.at(path).or(Value.table()) instanceof Value.Table && random.nextBoolean());
    return path;
  }

  private static boolean isSubsequence(String part, String whole) {
    int found = 0;
    for (int i = 0; i < whole.length() && found < part.length(); i++) {
      found += whole.charAt(i) == part.charAt(found) ? 1 : 0;
    }
    return found == part.length();
  }

  private static String utf8(byte[] bytes) {
    return new String(bytes, UTF_8);
  }
}
