package dev.mcpswap.testing;

import static dev.mcpswap.testing.Sandbox.io;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The references for mcpswap's JSON, which reject any field that they do not describe. */
public final class Schemas {
  public static final Schemas OUTPUT = new Schemas("src/schema/output.schema.json");
  public static final Schemas STATE = new Schemas("src/schema/state.schema.json");

  private final String file;
  private final Schema schema;

  private Schemas(String file) {
    this.file = file;
    this.schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(text());
  }

  public String text() {
    return io(() -> Files.readString(Path.of(file)));
  }

  public List<String> mistakesIn(String json) {
    return schema.validate(json, InputFormat.JSON).stream()
        .map(Object::toString)
        .distinct()
        .toList();
  }

  public void check(String json) {
    assertThat(mistakesIn(json)).as("what %s does not allow in:%n%s", file, json).isEmpty();
  }
}
