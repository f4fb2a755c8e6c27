package dev.mcpswap.checkout.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BuildOutputsTest {
  private final Map<String, FileStamp> files = new HashMap<>();
  private final Map<String, String> texts = new HashMap<>();
  private BuildOutputs products = BuildOutputs.NONE;
  private SourceSnapshot built = SourceSnapshot.EMPTY;
  private long clock;

  /** Each write is {@code name=content}. */
  private SourceSnapshot write(String... writes) {
    for (String write : writes) {
      texts.put(write.replaceFirst("=.*", ""), write);
      files.put(write.replaceFirst("=.*", ""), new FileStamp(1, ++clock, write.hashCode(), true));
    }
    return new SourceSnapshot(Map.copyOf(files));
  }

  /** Returns the files that are still to be built afterwards. */
  private Set<String> build(boolean bySwap, String... writes) {
    SourceSnapshot before = write();
    SourceSnapshot after = write(writes);
    products =
        products.after(
            built,
            new BuildOutputs.Build(
                before,
                after,
                Set.of(),
                bySwap,
                true,
                file -> file.startsWith("dist/"),
                texts::get));
    built = products.sources(before, after);
    return built.changedIn(after);
  }

  @Test
  void aSourceThatIsSavedDuringEveryBuildStaysASource() {
    write("build/b=0");
    build(true);
    write("build/b=edited");
    for (int i = 1; i < 30; i++) {
      assertThat(build(false, "build/b=" + "x".repeat(i))).containsExactly("build/b");
    }
  }

  @Test
  void whatASwapsBuildCreatesOrPutsInItsOutputFolderIsAProductAndSoAreNewFilesBesideIt() {
    write("src/a=0", "dist/old=0");
    assertThat(build(true, "gen/x=0", "dist/old=0")).isEmpty();
    assertThat(build(false, "gen/x=1", "dist/old=1", "gen/deep/y=0", "src/new=0"))
        .containsExactly("src/new");
  }

  @Test
  void aSourceThatEveryBuildRewritesIsStillASource() {
    write("src/a=0");
    assertThat(build(true, "src/a=0")).isEmpty();
    assertThat(build(false, "src/a=0")).isEmpty();
    assertThat(build(false, "src/a=1")).containsExactly("src/a");
    assertThat(build(false, "src/a=1")).isEmpty();
  }

  @Test
  void aNewFileFromEveryBuildComesToRest() {
    write("src/a=0");
    build(true);
    assertThat(build(false, "report-1.txt=a")).isNotEmpty();
    assertThat(build(false, "report-22.txt=b")).isNotEmpty();
    assertThat(build(false, "report-333.txt=c")).isEmpty();
    assertThat(build(false, "report-4444.txt=d", "mine.ts=0")).containsExactly("mine.ts");
  }

  @Test
  void aFileWithATimestampIsAProductFromTheThirdBuildOn() {
    write("version=0", "mine=0");
    assertThat(build(true, "version=1", "mine=a")).containsExactly("mine", "version");
    assertThat(build(false, "version=2", "mine=x")).containsExactly("mine", "version");
    assertThat(build(false, "version=3", "mine=y")).containsExactly("mine");
  }

  @Test
  void aProductThatSomebodyEditsIsASourceAgain() {
    build(true, "made=0");
    write("made=1");
    build(false);
    assertThat(build(false, "made=2")).containsExactly("made");
  }
}
