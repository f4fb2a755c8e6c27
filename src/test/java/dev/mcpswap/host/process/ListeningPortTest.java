package dev.mcpswap.host.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Linux is asked for real by BridgeTest. The other systems' tools cannot run here. */
class ListeningPortTest {
  private static List<String> shown(List<ListeningPort> ports) {
    return ports.stream()
        .map(each -> each.pid() + " " + each.address().getHostAddress() + " " + each.port())
        .toList();
  }

  @Test
  void lsofNamesEitherWildcardWithAStar() {
    String printed = "p7 f20 tIPv6 n*:3000 f21 tIPv4 n*:3001 p8 f3 tIPv6 n[::1]:80";
    assertThat(shown(ListeningPort.fromLsof(List.of(printed.split(" ")))))
        .containsExactly("7 0:0:0:0:0:0:0:0 3000", "7 0.0.0.0 3001", "8 0:0:0:0:0:0:0:1 80");
  }

  @Test
  void netstatIsReadInAnyLanguage() {
    List<String> printed =
        List.of(
            "  Proto  Lokale Adresse         Remoteadresse          Status           PID",
            "  TCP    127.0.0.1:3000         0.0.0.0:0              ABHÖREN         7",
            "  TCP    127.0.0.1:3000         127.0.0.1:50000        HERGESTELLT     7",
            "  TCP    [::]:8000              [::]:0                 IN ASCOLTO      8",
            "  UDP    0.0.0.0:500            *:*                                    9");
    assertThat(shown(ListeningPort.fromNetstat(printed)))
        .containsExactly("7 127.0.0.1 3000", "8 0:0:0:0:0:0:0:0 8000");
  }
}
