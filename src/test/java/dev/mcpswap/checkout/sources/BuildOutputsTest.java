package dev.mcpswap.checkout.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BuildOutputsTest {
  private final Map<String, FileStamp> files = new HashMap<>();
  private BuildOutputs products = BuildOutputs.NONE;
  private SourceSnapshot built = SourceSnapshot.EMPTY;
  private long clock;

  /** Each write is {@code name=content}. */
  private SourceSnapshot write(String... writes) {
    for (String write : writes) {
      files.put(write.replaceFirst("=.*", ""), new FileStamp(1, ++clock, write.hashCode(), true));
    }
    return new SourceSnapshot(Map.copyOf(files));
  }

  /** Returns the files that are still to be built afterwards. */
  private Set<String> build(boolean bySwap, String... writes) {
    SourceSnapshot before = write();
    SourceSnapshot after = write(writes);
    products = products.after(built, before, after, bySwap);
    built = products.sources(before, after);
    return built.changedIn(after);
  }

  @Test
  void aSourceThatIsSavedDuringEveryBuildStaysASource() {
    write("build/b=0");
    build(true);
    for (int i = 1; i < 5; i++) {
      assertThat(build(false, "build/b=" + i)).containsExactly("build/b");
    }
  }

  @Test
  void whatASwapsBuildCreatesOrRewritesIsAProductAndSoAreNewFilesBesideIt() {
    write("src/a=0", "old=0");
    assertThat(build(true, "gen/x=0", "old=0")).isEmpty();
    assertThat(build(false, "gen/x=1", "old=1", "gen/deep/y=0", "src/new=0"))
        .containsExactly("src/new");
  }

  @Test
  void aFileWithATimestampIsAProductFromTheSecondBuildOn() {
    write("version=0", "mine=0");
    assertThat(build(true, "version=1", "mine=1")).containsExactly("mine", "version");
    write("mine=2");
    assertThat(build(false, "version=2", "mine=3")).containsExactly("mine");
  }

  @Test
  void aProductThatSomebodyEditsIsASourceAgain() {
    build(true, "made=0");
    write("made=1");
    build(false);
    assertThat(build(false, "made=2")).containsExactly("made");
  }
}
