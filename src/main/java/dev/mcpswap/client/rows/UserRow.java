package dev.mcpswap.client.rows;

import dev.mcpswap.model.Format;
import dev.mcpswap.model.KeyPath;
import dev.mcpswap.model.Value;
import dev.mcpswap.plan.Ledger;
import dev.mcpswap.plan.State;
import dev.mcpswap.registry.CLIInfo;
import dev.mcpswap.registry.Condition;
import dev.mcpswap.registry.ConfigFile;
import dev.mcpswap.registry.Layering;
import dev.mcpswap.registry.Layering.Layer;
import dev.mcpswap.registry.Place;
import dev.mcpswap.registry.VariableSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A client as a user describes it.
 *
 * @param container null for that of {@code like}
 * @param like null for a plain client
 * @param binary null if its folder is the sign of it
 */
public record UserRow(
    String name,
    Place config,
    Format format,
    @Nullable KeyPath container,
    @Nullable CLIInfo like,
    @Nullable String binary) {

  /** What the state still says of a client whose row is gone, if it has a swap in that. */
  public static Optional<UserRow> recordedIn(State state, String name) {
    for (Ledger ledger : state.ledgers()) {
      if (ledger.swaps().stream().anyMatch(swap -> swap.slot().cli().equals(name))) {
        return Optional.of(
            new UserRow(
                name, Place.home(ledger.file().toString()), ledger.format(), null, null, null));
      }
    }
    return Optional.empty();
  }

  /**
   * Takes from the model all that concerns its one file. Its other files are left out: they belong
   * to another program, or to another profile.
   */
  public CLIInfo toClient() {
    CLIInfo model = like == null ? CLIInfo.named(name, config).build() : like;
    ConfigFile file =
        new ConfigFile(
            List.of(config),
            config,
            format,
            container == null ? model.config().containers() : List.of(container),
            Value.ABSENT,
            model.config().traits().stream()
                .filter(trait -> trait != ConfigFile.Trait.IN_SUBFOLDER)
                .collect(Collectors.toUnmodifiableSet()));
    return new CLIInfo(
        name,
        List.of(),
        binary,
        file,
        model.dialect(),
        model.launchRules().withVariables(ownVariables(model)),
        layering(file, model.layering()),
        model.reload(),
        false,
        model.loginVariables(),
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
    return new Layering(layers, model.merge(), vetoes, null, "which other files it reads");
  }

  private static List<VariableSource> ownVariables(CLIInfo model) {
    return model.launchRules().variables().stream()
        .filter(
            source ->
                source instanceof VariableSource.Caller
                    || (source instanceof VariableSource.Settings table
                        && table.place() instanceof Place.Edited))
        .toList();
  }
}
