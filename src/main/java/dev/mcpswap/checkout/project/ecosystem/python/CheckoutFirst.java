package dev.mcpswap.checkout.project.ecosystem.python;

import dev.mcpswap.core.Regex;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Has Python import from the checkout before any release that its environment holds. PYTHONPATH
 * would not do, since some agents drop it from an entry.
 */
final class CheckoutFirst {
  private static final String FROM_NEXT_ARGUMENT = "import sys; sys.path[0] = sys.argv.pop(1); ";

  private CheckoutFirst() {}

  /**
   * The interpreter's arguments that run a script, a file or a module; empty if the checkout lacks
   * that module.
   */
  static Optional<List<String>> argumentsFor(PythonProject project, String program) {
    if (program.endsWith(".py")) {
      return Optional.of(forFile(project, project.folder().resolve(program).normalize()));
    }
    String target = project.scripts().getOrDefault(program, program).replaceAll("\\s|\\[.*", "");
    if (!Regex.matches(target, "[\\w.]+(:[\\w.]+)?")) {
      return Optional.empty();
    }
    String module = Regex.replaceFirst(target, ":.*", "");
    String start =
        target.equals(module)
            ? "import runpy; runpy.run_module('"
                + module
                + "', run_name='__main__', alter_sys=True)"
            : "from "
                + module
                + " import "
                + Regex.replaceFirst(target, ".*:(\\w+).*", "$1")
                + "; sys.exit("
                + target.substring(module.length() + 1)
                + "())";
    return project
        .rootOf(module)
        .map(root -> List.of("-c", FROM_NEXT_ARGUMENT + start, root.toString()));
  }

  /**
   * Python imports first from a file's own folder, and the project's packages may lie in another.
   */
  static List<String> forFile(PythonProject project, Path file) {
    Path root =
        project.name().stream()
            .flatMap(any -> project.packages().stream())
            .filter(name -> !Regex.matches(name, "tests?"))
            .flatMap(name -> project.rootOf(name).stream())
            .findFirst()
            .orElse(null);
    if (root == null || root.equals(file.getParent())) {
      return List.of(file.toString());
    }
    String start =
        "import os, runpy; del sys.argv[0]; sys.path.insert(0, os.path.dirname(sys.argv[0]));"
            + " runpy.run_path(sys.argv[0], run_name='__main__')";
    return List.of("-c", FROM_NEXT_ARGUMENT + start, root.toString(), file.toString());
  }
}
