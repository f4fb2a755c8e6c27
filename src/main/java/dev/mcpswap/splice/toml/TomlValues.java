package dev.mcpswap.splice.toml;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.Lines;
import dev.mcpswap.splice.Utf8;
import dev.mcpswap.splice.toml.TomlSections.Section;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * The values of a TOML text, parsed a few sections at a time. tomlj needs a hundred times a text's
 * size in memory, and a config can have tens of thousands of sections.
 *
 * <p>Sections whose headers start with the same two keys are a group, such as {@code
 * [mcp_servers.a]} and {@code [mcp_servers.a.env]}. Two groups cannot clash. The other sections,
 * such as {@code [mcp_servers]}, can clash with any group, so they are shared: each batch of groups
 * is parsed together with them. After an edit, only the groups that it changed are parsed again.
 */
final class TomlValues {
  private static final int BATCH_BYTES = 8 * 1024;

  private final byte[] bytes;
  private final List<Section> shared = new ArrayList<>();
  private final Map<KeyPath, List<Section>> groups = new LinkedHashMap<>();
  private final Value root;

  /** Throws the text's first error. {@code earlier} is of the text before an edit, if any. */
  TomlValues(byte[] bytes, List<Section> sections, @Nullable TomlValues earlier) {
    this.bytes = bytes;
    Set<String> arrays = new HashSet<>();
    for (Section section : sections) {
      KeyPath header = section.header();
      if (section.isArrayItem() && header.size() == 1) {
        // From here on, a header below this key means the array's latest item.
        arrays.add(header.last());
      }
      if (header.size() < 2 || arrays.contains(header.keys().get(0))) {
        shared.add(section);
      } else {
        groups.computeIfAbsent(header.prefix(2), key -> new ArrayList<>()).add(section);
      }
    }
    root = read(earlier != null && sameText(shared, earlier, earlier.shared) ? earlier : null);
  }

  Value root() {
    return root;
  }

  private Value read(@Nullable TomlValues earlier) {
    Map<KeyPath, Value> values = new HashMap<>();
    List<KeyPath> batch = new ArrayList<>();
    // A batch outweighs what is shared, so that repeating that adds only a fraction.
    long limit = Math.max(BATCH_BYTES, 4 * sizeOf(shared));
    long size = 0;
    for (Map.Entry<KeyPath, List<Section>> group : groups.entrySet()) {
      KeyPath key = group.getKey();
      if (earlier != null
          && sameText(group.getValue(), earlier, earlier.groups.getOrDefault(key, List.of()))) {
        values.put(key, earlier.root.at(key));
        continue;
      }
      if (size > limit) {
        parse(batch, values);
        batch.clear();
        size = 0;
      }
      batch.add(key);
      size += sizeOf(group.getValue());
    }
    Value last = parse(batch, values);
    return batch.size() == groups.size() ? last : joined(last, values);
  }

  /** Parses the shared sections with those of {@code batch}, whose values it notes. */
  private Value parse(List<KeyPath> batch, Map<KeyPath, Value> values) {
    List<Section> whole = new ArrayList<>(shared);
    for (KeyPath key : batch) {
      whole.addAll(groups.get(key));
    }
    List<Section> sections = new ArrayList<>();
    for (Section section : whole) {
      sections.addAll(section.withoutEmptyLines(bytes));
    }
    sections.sort((one, other) -> one.start() - other.start());
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    for (Section section : sections) {
      text.write(bytes, section.start(), section.end() - section.start());
      text.write('\n');
    }
    Value parsed;
    try {
      parsed = TomlParse.valueOf(TomlParse.of(text.toByteArray()));
    } catch (Problem inBatch) {
      Matcher lines = Regex.of("(?<=line )\\d+(?=, column)").matcher(inBatch.getMessage());
      String message =
          lines.replaceAll(line -> "" + lineInFile(Integer.parseInt(line.group()), sections));
      throw new Problem(message, inBatch);
    }
    for (KeyPath key : batch) {
      values.put(key, parsed.at(key));
    }
    return parsed;
  }

  /** The file's number for a line of the text that was made of {@code sections}. */
  private int lineInFile(int line, List<Section> sections) {
    int left = line;
    for (Section section : sections) {
      for (int at = section.start(); at <= section.end(); at++) {
        boolean endsLine = at == section.end() || bytes[at] == '\n';
        if (endsLine && --left == 0) {
          return Utf8.positionOf(bytes, at).line();
        }
      }
    }
    // The text ended too early.
    return Utf8.positionOf(bytes, Lines.next(bytes, sections.get(sections.size() - 1).end()))
        .line();
  }

  /** What is shared in {@code parsed}, and then every group's value in the order of the text. */
  private Value joined(Value parsed, Map<KeyPath, Value> values) {
    Map<String, Map<String, Value>> parents = new LinkedHashMap<>();
    for (KeyPath key : groups.keySet()) {
      Map<String, Value> members =
          parents.computeIfAbsent(
              key.keys().get(0), parent -> new LinkedHashMap<>(parsed.get(parent).members()));
      members.remove(key.last());
      members.put(key.last(), values.get(key));
    }
    Map<String, Value> top = new LinkedHashMap<>(parsed.members());
    parents.forEach((key, members) -> top.put(key, new Value.Table(members)));
    return new Value.Table(top);
  }

  private boolean sameText(List<Section> own, TomlValues other, List<Section> others) {
    boolean same = own.size() == others.size();
    for (int i = 0; same && i < own.size(); i++) {
      Section one = own.get(i);
      Section two = others.get(i);
      same = Arrays.equals(bytes, one.start(), one.end(), other.bytes, two.start(), two.end());
    }
    return same;
  }

  private static long sizeOf(List<Section> sections) {
    long size = 0;
    for (Section section : sections) {
      size += section.end() - section.start();
    }
    return size;
  }
}
