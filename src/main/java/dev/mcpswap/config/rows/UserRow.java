package dev.mcpswap.config.rows;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Condition;
import dev.mcpswap.agent.ConfigFile;
import dev.mcpswap.agent.Evidence;
import dev.mcpswap.agent.Layering;
import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.VariableSource;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An agent as a user describes it.
 *
 * @param container null for that of {@code like}
 * @param like null for a plain agent
 * @param binary null if its folder is the sign of it
 */
public record UserRow(
    String name,
    Place config,
    Format format,
    @Nullable KeyPath container,
    @Nullable CLIInfo like,
    @Nullable String binary) {

  /** What the state still says of an agent whose row is gone, if it has a swap in that. */
  public static Optional<UserRow> recordedIn(State state, String name) {
    for (Ledger ledger : state.ledgers()) {
      if (ledger.swaps().stream().anyMatch(swap -> swap.slot().cli().equals(name))) {
        Place config = Place.home(ledger.file().toString());
        return Optional.of(new UserRow(name, config, ledger.format(), null, null, null));
      }
    }
    return Optional.empty();
  }

  /**
   * Takes from the model all that concerns its one file. Its other files are left out: they belong
   * to another program, or to another profile.
   */
  public CLIInfo toAgent() {
    CLIInfo model = like == null ? CLIInfo.named(name, config).build() : like;
    List<KeyPath> containers = container == null ? model.config().containers() : List.of(container);
    Set<ConfigFile.Trait> traits = new HashSet<>(model.config().traits());
    traits.remove(ConfigFile.Trait.IN_SUBFOLDER);
    ConfigFile file =
        new ConfigFile(
            List.of(config), config, null, format, containers, Value.ABSENT, Set.copyOf(traits));
    List<VariableSource> variables =
        model.launchRules().variables().stream().filter(UserRow::needsNoOtherFile).toList();
    return new CLIInfo(
        name,
        List.of(),
        binary,
        file,
        model.dialect(),
        model.launchRules().withVariables(variables),
        layering(file, model.layering()),
        model.reload(),
        Evidence.RUN,
        model.loginVariables(),
        null,
        null);
  }

  private Layering layering(ConfigFile file, Layering model) {
    List<Layer> layers = new ArrayList<>(List.of(Layer.edited(format, file.containers())));
    if (file.has(ConfigFile.Trait.PROJECT_SCOPE)) {
      layers.add(Layer.edited(format, List.of(file.projectContainer(Condition.PROJECT))));
    }
    List<Condition> vetoes =
        model.vetoes().stream()
            .filter(veto -> veto.place() instanceof Place.Edited)
            .map(veto -> new Condition(veto.place(), format, veto.path(), veto.test()))
            .toList();
    return new Layering(
        layers, model.merge(), vetoes, null, List.of(), "which other files it reads");
  }

  private static boolean needsNoOtherFile(VariableSource source) {
    return source instanceof VariableSource.Caller
        || (source instanceof VariableSource.Settings table
            && table.place() instanceof Place.Edited);
  }
}
