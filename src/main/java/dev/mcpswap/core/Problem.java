package dev.mcpswap.core;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Something that the user has to hear about, as opposed to a bug. The message gives the cause and
 * what to do next, and is printed without a stack trace.
 */
public final class Problem extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final String INTERRUPTED = "interrupted";

  /** The frames of a stack trace, the code that it quotes, warnings, and what npm and Node add. */
  private static final String NO_CAUSE =
      "|\\W*|(?i:\\W*warn(ing)?\\b).*|(at|File|raise|throw|Traceback|Node\\.js|>) .*|npm"
          + " (error|ERR!) (A complete log|code|syscall|errno).*";

  private static final String NAMED_ERROR = "^[\\w.]*(Error|Exception)( \\[\\w+])?: \\S";
  private static final String COMPLAINT =
      "(?i)\\b(error|fatal|panic(ked)?|failed|cannot|missing|required|denied|not found)\\b";

  private final transient List<String> details;

  public Problem(String message) {
    this(message, List.of());
  }

  /** A problem with lines to show below its message, such as the end of a program's output. */
  public Problem(String message, List<String> details) {
    super(message);
    this.details = List.copyOf(details);
  }

  public Problem(String message, Throwable cause) {
    super(message, cause);
    this.details = List.of();
  }

  public List<String> details() {
    return details;
  }

  /** The message, and then the details. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>(List.of(getMessage()));
    lines.addAll(details);
    return lines;
  }

  /** The message, and the line of the details that most likely names the cause. */
  public String headline() {
    List<String> lines =
        details.stream().map(String::strip).filter(line -> !Regex.matches(line, NO_CAUSE)).toList();
    Optional<String> cause =
        lines.stream()
            .filter(line -> Regex.contains(line, NAMED_ERROR))
            .findFirst()
            .or(() -> lines.stream().filter(line -> Regex.contains(line, COMPLAINT)).findFirst())
            .or(() -> lines.stream().reduce((earlier, later) -> later));
    return getMessage() + cause.map(line -> ": " + line).orElse("");
  }

  /** Describes a failed file operation; {@code attempt} reads like "cannot write /a/b". */
  public static Problem of(String attempt, IOException cause) {
    return new Problem(attempt + ": " + reason(cause), cause);
  }

  /** Says that {@code what}, such as a file, has used up the heap. */
  public static Problem tooLarge(Object what, OutOfMemoryError cause) {
    return new Problem(
        what + " does not fit in Java's memory; give it more, as with MCPSWAP_JAVA_OPTIONS=-Xmx4g",
        cause);
  }

  /** Says that mcpswap itself is being ended, so that nothing can be concluded about the work. */
  public static Problem interrupted(Exception cause) {
    return new Problem(INTERRUPTED, cause);
  }

  public boolean isInterruption() {
    return getMessage().equals(INTERRUPTED);
  }

  /** {@code failure} as the user is to hear of it. */
  public static Problem of(Throwable failure) {
    return failure instanceof Problem problem ? problem : ofBug(failure);
  }

  /** Reports a bug by its place. Its message could hold any text that was being worked on. */
  public static Problem ofBug(Throwable bug) {
    String place =
        Stream.of(bug.getStackTrace())
            .map(Object::toString)
            .filter(frame -> frame.startsWith("dev.mcpswap"))
            .findFirst()
            .orElse("");
    return new Problem(
        "a bug in mcpswap: " + bug.getClass().getName() + " at " + place + "; please report it");
  }

  /** The same problem, said of a file. */
  public Problem in(Path file) {
    return new Problem(file + ": " + getMessage(), details);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  private static String reason(IOException cause) {
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (cause instanceof FileAlreadyExistsException exists) {
      return exists.getFile() + " is in the way";
    }
    String reason = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
    return reason == null ? cause.getClass().getSimpleName() : reason;
  }
}
