package dev.mcpswap.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProblemTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "node:internal/modules/cjs/loader:1386;  throw err;  ^;Error: Cannot find module x;    at"
            + " load;Node.js v22|Error: Cannot find module x",
        "Traceback (most recent call last):;  File a.py;    raise Missing(error);KeyError:"
            + " TOKEN|KeyError: TOKEN",
        "> demo@1 build;> tsc;src/a.ts(1,7): error TS2322: wrong type;Found 1 error.|src/a.ts(1,7):"
            + " error TS2322: wrong type",
        "npm error code E404;npm error 404 Not Found;npm error A complete log of this run|npm error"
            + " 404 Not Found",
        "WARNING: failed to load a cache;Please log in|Please log in",
        "starting;bye|bye"
      })
  void theHeadlineHasTheLineThatNamesTheCause(String output, String cause) {
    assertThat(new Problem("it failed", List.of(output.split(";"))).headline())
        .isEqualTo("it failed: " + cause);
  }
}
