package dev.mcpswap.checkout.project;

import dev.mcpswap.core.Regex;
import dev.mcpswap.host.FileContents;
import java.nio.file.Path;
import java.util.List;

/** Tells from a project's sources, without running any, that its server cannot speak stdio. */
public final class HttpSources {
  private static final int MAX_FILES = 400;
  private static final String HTTP =
      "(?i)streamable.?http|createMcpHandler|transport\\s*=\\s*.http|\\.http_app\\(|mcp-server-(webmvc|webflux|http)|\\.listen\\(|ListenAndServe|serve_forever|uvicorn\\.run|(Bun|Deno)\\.serve|axum::serve|HttpServer\\.create";

  /**
   * Python's SDK speaks stdio unless it is told otherwise. An option of a child process says
   * nothing.
   */
  private static final String STDIO =
      "(?i)stdio(?!\\s*:\\s|\\.h\\b)|stdin|System\\.in\\b|\\.run(_async)?\\(\\)";

  private HttpSources() {}

  /** False where there is any doubt, since the server's first start then shows it. */
  public static boolean nameOnlyHttp(Path folder) {
    List<Path> files =
        SourceTree.files(folder)
            .filter(file -> SourceTree.isCode(file.toString()) || file.endsWith("pom.xml"))
            .filter(file -> !file.toString().endsWith(".jar") && !file.toString().endsWith(".dll"))
            .filter(file -> !SourceTree.isTest(folder.relativize(file)))
            .limit(MAX_FILES + 1)
            .toList();
    boolean namesHttp = false;
    for (Path file : files.size() > MAX_FILES ? List.<Path>of() : files) {
      String text = FileContents.readOrEmpty(file);
      if (Regex.contains(text, STDIO)) {
        return false;
      }
      namesHttp = namesHttp || Regex.contains(text, HTTP);
    }
    return namesHttp;
  }
}
