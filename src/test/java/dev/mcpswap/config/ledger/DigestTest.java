package dev.mcpswap.config.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DigestTest {
  private static String sha256(byte[] bytes) throws NoSuchAlgorithmException {
    return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
  }

  /** The hash's state is kept after every 1,048,576 bytes. */
  @ParameterizedTest
  @CsvSource({
    "0,0,-1",
    "100,170,-1",
    "170,100,-1",
    "100,100,0",
    "1048576,1048577,-1",
    "2097152,1048576,-1",
    "3000000,3000001,1048575",
    "3000000,3000001,1048576",
    "3000000,3000000,2999999"
  })
  void anEditGetsTheDigestThatItHasAlone(int size, int editedSize, int changedAt)
      throws NoSuchAlgorithmException {
    byte[] bytes = new byte[size];
    new Random(1).nextBytes(bytes);
    byte[] edited = Arrays.copyOf(bytes, editedSize);
    if (changedAt >= 0) {
      edited[changedAt]++;
    }

    Digest ofEdit = Digest.of(bytes).afterEdit(bytes, edited);

    assertThat(ofEdit.hex()).isEqualTo(sha256(edited));
    assertThat(ofEdit.afterEdit(edited, bytes).hex()).isEqualTo(sha256(bytes));
  }
}
