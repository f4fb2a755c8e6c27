package dev.mcpswap.core.cmdline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;

/**
 * The words that a watched entry has before the server's launch: {@code LAUNCHER relay JAVA STATE
 * TAG --}. They name everything in full, since an agent has its own PATH and drops variables.
 *
 * @param start the launcher, or on Windows Java with two files of options and the jar or module
 * @param state the state file, in which the relay finds the newest swap of its entry
 * @param entry a digest of the entry's place
 * @param surroundings a digest of all in the entry that a running relay cannot change
 * @param replaceable how many of the launch's first words a later swap may replace
 * @param written a digest of those words, to tell whether somebody has edited them
 */
public record RelayCall(
    List<String> start,
    String java,
    String state,
    String entry,
    String surroundings,
    int replaceable,
    String written) {
  public static final String COMMAND = "relay";

  private static final int LENGTH = 5;
  private static final int START_ON_WINDOWS = 5;
  private static final String TAG = "([0-9a-f]{8})-([0-9a-f]{8})-(\\d{1,6})-([0-9a-f]{8})";
  private static final String NO_DIGEST = "00000000";
  private static final String NO_ENTRY = String.join("-", NO_DIGEST, NO_DIGEST, "0", NO_DIGEST);
  private static final String SHELL_WORD = "(?:'[^']*+'|\\\\'|[^\\s'])++";
  private static final String IN_SCRIPT =
      "(?<!\\S)" + SHELL_WORD + " " + COMMAND + "(?: " + SHELL_WORD + "){2} " + TAG + " -- ";
  private static final String BRIDGE_IN_SCRIPT = "(?<bridge>'?https?://\\S+ " + SHELL_WORD + " )?";

  public List<String> words() {
    List<String> words = new ArrayList<>(start);
    String tag = entry + "-" + surroundings + "-" + replaceable + "-" + written;
    words.addAll(List.of(COMMAND, java, state, tag, "--"));
    return words;
  }

  /** The call that mcpswap's own {@code arguments} start with, if a launch follows it. */
  public static Optional<RelayCall> at(List<String> arguments) {
    if (arguments.size() <= LENGTH
        || !arguments.get(0).equals(COMMAND)
        || !arguments.get(4).equals("--")) {
      return Optional.empty();
    }
    Matcher tag = Regex.of(TAG).matcher(arguments.get(3));
    if (!tag.matches()) {
      return Optional.empty();
    }
    String java = arguments.get(1);
    String state = arguments.get(2);
    int count = Integer.parseInt(tag.group(3));
    return Optional.of(
        new RelayCall(List.of(), java, state, tag.group(1), tag.group(2), count, tag.group(4)));
  }

  /** A call that belongs to no swap, for an entry that needs only a {@link Bridge}. */
  public static RelayCall unwatched(List<String> start, String java, String state) {
    return new RelayCall(start, java, state, NO_DIGEST, NO_DIGEST, 0, NO_DIGEST);
  }

  /** The bridge that follows the call in an entry's words, if there is both. */
  public static Optional<Bridge> bridgeIn(List<String> words) {
    for (int i = 1; i < words.size(); i++) {
      if (at(words.subList(i, words.size())).isPresent()) {
        return Bridge.at(words.subList(i + LENGTH, words.size()));
      } else if (words.get(i).contains(" " + COMMAND + " ")) {
        Matcher call = Regex.of(IN_SCRIPT + BRIDGE_IN_SCRIPT).matcher(words.get(i));
        if (call.find() && call.group("bridge") != null) {
          return Bridge.at(ShellScript.of(call.group("bridge")).words());
        }
      }
    }
    return Optional.empty();
  }

  /**
   * An entry's words without the call and its bridge, which may also stand inside a shell's script.
   */
  public static List<Value.Text> without(List<Value.Text> words) {
    List<String> texts = Value.array(words).stringItems();
    List<Value.Text> rest = new ArrayList<>(words);
    for (int i = 0; i < texts.size(); i++) {
      if (i > 0 && at(texts.subList(i, texts.size())).isPresent()) {
        boolean byJava = i >= START_ON_WINDOWS && Regex.matches(texts.get(i - 2), "-jar|-m");
        int end = i + LENGTH + Bridge.lengthIn(texts.subList(i + LENGTH, texts.size()));
        rest.subList(i - (byJava ? START_ON_WINDOWS : 1), end).clear();
        break;
      } else if (texts.get(i).contains(" " + COMMAND + " ")) {
        String script = Regex.replaceFirst(texts.get(i), IN_SCRIPT + BRIDGE_IN_SCRIPT, "");
        rest.set(i, new Value.Text(script, words.get(i).inert()));
      }
    }
    return rest;
  }

  /**
   * The same words with a call that belongs to no entry. Such a relay builds nothing, runs the
   * launch as it is given, and exits with it, so that a trial sees the server's own faults.
   */
  public static List<String> detached(List<String> words) {
    List<String> detached = new ArrayList<>(words);
    for (int i = 0; i < words.size(); i++) {
      if (at(words.subList(i, words.size())).isPresent()) {
        detached.set(i + 3, NO_ENTRY);
      } else if (words.get(i).contains(" " + COMMAND + " ")) {
        detached.set(i, Regex.replaceFirst(words.get(i), TAG + " -- ", NO_ENTRY + " -- "));
      }
    }
    return detached;
  }

  /** Whether {@code launch} no longer starts with the words that the swap wrote. */
  public boolean wasEdited(List<String> launch) {
    return !digest(launch.stream().limit(replaceable).toList()).equals(written);
  }

  public static String digest(List<String> words) {
    return digest(String.join("\0", words));
  }

  /** Eight hexadecimal digits that tell one text from another. */
  public static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().substring(0, 8);
  }
}
