package dev.mcpswap.server.probe;

import dev.mcpswap.core.Value;
import dev.mcpswap.server.message.Message;
import java.util.List;

/** What mcpswap tells a server that it can do, and how it answers the server's own requests. */
public enum Client {
  /** As the plainest of the agents, so that a server which passes its preflight starts in all. */
  PLAIN,
  /**
   * As the ablest, since servers hide tools from the others. It has no roots, because a server may
   * let them replace the folders that it was confined to.
   */
  ABLE;

  public static final String ROOTS = "roots/list";
  public static final Value NO_ROOTS = Value.table().with("roots", Value.array(List.of()));

  private static final int METHOD_NOT_FOUND = -32601;
  private static final int REJECTED_BY_USER = -1;

  Value capabilities() {
    Value any = Value.table();
    return this == PLAIN
        ? any
        : any.with("roots", any)
            .with("sampling", any)
            .with("elicitation", any.with("form", any).with("url", any));
  }

  /** {@code declined} hears of a request that takes a model or a person. */
  Message reply(Message request, Runnable declined) {
    if (request.is("ping")) {
      return request.answered(Value.table());
    } else if (this == ABLE && request.is(ROOTS)) {
      return request.answered(NO_ROOTS);
    } else if (this == ABLE && request.is("elicitation/create")) {
      declined.run();
      return request.answered(Value.table().with("action", "cancel"));
    } else if (this == ABLE && request.is("sampling/createMessage")) {
      declined.run();
      return request.failed(REJECTED_BY_USER, "mcpswap has no model to sample");
    }
    return request.failed(METHOD_NOT_FOUND, "Method not found");
  }
}
