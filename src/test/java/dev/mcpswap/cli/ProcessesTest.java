package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.STATE;
import static dev.mcpswap.testing.Sandbox.await;
import static dev.mcpswap.testing.Sandbox.json;
import static dev.mcpswap.testing.Sandbox.mcpswap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Running;
import dev.mcpswap.testing.Sandboxed;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** mcpswap as real processes: races, signals and memory. */
@Tag("processes")
class ProcessesTest extends Sandboxed {
  @Test
  void eightSwapsAtOnceAllLandAndAReaderNeverSeesAPart() {
    String original = json("{'padding':'" + "x".repeat(200_000) + "'}");
    box.write(GEMINI, original);
    List<Running> swaps =
        IntStream.range(0, 8)
            .mapToObj(
                i ->
                    box.start(
                        mcpswap(
                            "use-local --no-preflight --cli gemini --command /bin/cat --server s"
                                + i)))
            .toList();

    await(
        "the swaps",
        () ->
            box.at(GEMINI, "padding").isPresent()
                && swaps.stream().noneMatch(swap -> swap.process.isAlive()));

    swaps.forEach(swap -> swap.finish().ok());
    assertThat(box.at(GEMINI, "mcpServers").members()).hasSize(8);
    box.run("revert").ok();
    assertThat(box.read(GEMINI)).isEqualTo(original);
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "TERM"})
  void aHangingProbeBlocksNoRevertAndEndsWithASignal(String signal) {
    box.swap("--cli codex").ok();
    Path pid = box.root.resolve("bin/toy.pid");
    box.program(
        "toy", "trap '' TERM INT; sleep 600 & echo $! >\"$0.new\"; mv \"$0.new\" \"$0.pid\"; wait");
    // A process started in the background inherits SIGINT as ignored.
    List<String> command =
        new ArrayList<>(List.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; exec @ARGV"));
    command.addAll(mcpswap("use-local --cli gemini --command toy"));
    try (Running hanging = box.start(command)) {
      await("the server", () -> Files.exists(pid));

      assertThat(box.run("revert").ok().err()).doesNotContain("waiting");
      box.exec("sh", "-c", "kill -" + signal + " " + hanging.process.pid()).ok();

      assertThat(hanging.finish().exit()).isNotZero();
    }
    assertThat(box.isRunning(pid)).isFalse();
    assertThat(box.home.resolve(GEMINI)).doesNotExist();
    assertThat(box.root.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void aSecondWriterSaysThatItWaits() throws IOException {
    box.swap("--cli codex").ok();
    Running revert;
    try (FileChannel lock =
        FileChannel.open(box.home.resolve(STATE + "/lock"), StandardOpenOption.WRITE)) {
      assertThat(lock.lock().isValid()).isTrue();
      revert = box.start(mcpswap("revert"));
      await("the notice", () -> revert.errSoFar().contains("waiting for another mcpswap"));
      assertThat(box.home.resolve(CODEX)).exists();
    }
    revert.finish().ok();
    assertThat(box.home.resolve(CODEX)).doesNotExist();
  }

  @Test
  void everyLimitIsRefusedOnASmallHeap() throws IOException {
    Map<String, Long> sizes = Map.of(CLAUDE, (512L << 20) + 1, CODEX, (16L << 20) + 1);
    for (Map.Entry<String, Long> size : sizes.entrySet()) {
      try (RandomAccessFile sparse =
          new RandomAccessFile(box.write(size.getKey(), "").toFile(), "rw")) {
        sparse.setLength(size.getValue());
      }
    }
    box.write(GEMINI, "{'a':" + "[".repeat(5_000_000));
    box.write(".grok/config.toml", "a = " + "[".repeat(5_000_000));
    Files.write(box.write(".qwen/settings.json", ""), new byte[] {'{', '"', (byte) 0xC3, '"'});
    List<String> command =
        mcpswap("use-local --no-preflight --command /bin/cat --cli claude,codex,gemini,grok,qwen");
    command.add(1, "-Xmx256m");

    assertThat(box.start(command).finish().expect(1).err())
        .contains(
            "over the limit of 512 MiB",
            "over the limit of 16 MiB",
            "more than 500 levels",
            "not valid UTF-8")
        .containsPattern("grok.*line 1, column \\d+: Nesting is too deep");
  }

  @ParameterizedTest
  @CsvSource({"'a = ',{a=,too deep", "'a = ',[,too deep", "'',[,Unexpected", "'',],Unexpected"})
  void megabytesOfTomlNestingAreRefusedOnASmallHeap(String start, String level, String cause) {
    box.write(CODEX, start + level.repeat(5_000_000 / level.length()));
    List<String> command = mcpswap("status --server demo --cli codex");
    command.add(1, "-Xmx64m");

    assertThat(box.start(command).finish().expect(1).err()).contains("line 1, column", cause);
  }

  @Test
  void anErrorAtTheEndOfALargeTomlFileHasItsLineOnASmallHeap() {
    String projects =
        IntStream.range(0, 30_000)
            .mapToObj("[projects.\"/src/%d\"]\ntrust_level = 'trusted'\n"::formatted)
            .collect(Collectors.joining());
    box.write(CODEX, projects + "[projects.last]\na = 1\na = 2\n");
    List<String> command = mcpswap("status --server demo --cli codex");
    command.add(1, "-Xmx64m");

    assertThat(box.start(command).finish().expect(1).err())
        .contains("line 60003, column 1", "line 60002");
  }
}
