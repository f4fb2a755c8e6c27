package dev.mcpswap.cli.options;

import dev.mcpswap.host.Undecodable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A parsed command line.
 *
 * @param given the values of each option that was given, by its flag
 * @param operands the bare arguments before any {@code --}
 * @param afterDashes what follows {@code --}; null without one
 */
public record Arguments(
    Map<String, List<String>> given, List<String> operands, @Nullable List<String> afterDashes) {
  public Arguments {
    given.forEach((flag, values) -> refuseUndecodable("the value of " + flag, values));
    refuseUndecodable("an argument", operands);
    refuseUndecodable("an argument after `--`", afterDashes == null ? List.of() : afterDashes);
  }

  public boolean has(Option option) {
    return given.containsKey(option.flag());
  }

  List<String> values(Option option) {
    return given.getOrDefault(option.flag(), List.of());
  }

  public Optional<String> value(Option option) {
    Optional<String> value = values(option).stream().findFirst();
    if (value.filter(String::isEmpty).isPresent()) {
      throw new UsageException(option.flag() + " needs a value that is not empty");
    }
    return value;
  }

  /** The value of an option that may be given without one. */
  public Optional<String> valueIfAny(Option option) {
    return value(option).filter(value -> !value.equals(Option.NO_VALUE));
  }

  /** The names given to an option that repeats, and that also takes them with commas between. */
  public Set<String> names(Option option) {
    return values(option).stream()
        .flatMap(value -> Stream.of(value.split(",", -1)))
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .collect(Collectors.toSet());
  }

  public void refuseTogether(Option one, Option other) {
    if (has(one) && has(other)) {
      throw new UsageException(one.flag() + " and " + other.flag() + " cannot be used together");
    }
  }

  static void refuseUndecodable(String what, List<String> values) {
    if (values.stream().anyMatch(Undecodable::isIn)) {
      throw new UsageException(Undecodable.message(what));
    }
  }
}
