package dev.mcpswap.launch.source;

import dev.mcpswap.core.Problem;
import dev.mcpswap.host.Progress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Asks the user before something that cannot be taken back, and each question only once. */
public final class Questions {
  private final SourceSpec spec;
  private final Progress progress;
  private final Map<String, Optional<Boolean>> answers = new HashMap<>();

  public Questions(SourceSpec spec, Progress progress) {
    this.spec = spec;
    this.progress = progress;
  }

  /** Returns if the user agrees to {@code risk}, a clause, now or with --yes. */
  public void require(String risk) {
    require(risk, "Go on?", "add --yes to go on all the same");
  }

  /** The same, with what to do {@code otherwise}, where nobody can be asked. */
  void require(String risk, String question, String otherwise) {
    String sentence = Character.toUpperCase(risk.charAt(0)) + risk.substring(1) + ". " + question;
    if (!spec.confirmed()
        && !answers
            .computeIfAbsent(sentence, progress::confirm)
            .orElseThrow(() -> new Problem(risk + "; " + otherwise))) {
      throw new Problem(risk + "; that was not confirmed, so it was not done");
    }
  }
}
