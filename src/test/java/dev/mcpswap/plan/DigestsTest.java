package dev.mcpswap.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DigestsTest {
  @Test
  void aDigestIsSha256() {
    assertThat(Digests.of("abc".getBytes(UTF_8)))
        .isEqualTo("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  }

  @ParameterizedTest
  @CsvSource({
    "0,0,-1",
    "100,100,-1",
    "100,170,-1",
    "170,100,-1",
    "100,100,0",
    "3000000,3000001,65",
    "3000000,3000000,2999999"
  })
  void twoTextsTogetherGetTheDigestsThatEachHasAlone(int size, int otherSize, int changedAt) {
    byte[] one = new byte[size];
    new Random(1).nextBytes(one);
    byte[] other = Arrays.copyOf(one, otherSize);
    if (changedAt >= 0) {
      other[changedAt]++;
    }

    assertThat(Digests.ofBoth(one, other)).containsExactly(Digests.of(one), Digests.of(other));
  }
}
