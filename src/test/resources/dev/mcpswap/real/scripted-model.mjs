// Runs an agent's command beside a model that calls a tool, edits the server's source, and calls
// the tool again. Prints the answers that each of the agent's requests held.
// Arguments: the call as JSON ({name, input, namespace}), the source file, and the command.
import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";

const [callText, source, command, ...args] = process.argv.slice(2);
const { name, input = {}, namespace } = JSON.parse(callText);
const asText = JSON.stringify(input);

// Each gives the events of a call with this id, or of the turn's end if there is no id.
const wires = {
  "/v1/messages": (id) => {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { id: `m${id}`, type: "message", role: "assistant", model: "mock", content: [], usage };
    const block = id ? { type: "tool_use", id, name, input: {} } : { type: "text", text: "" };
    const delta = id ? { type: "input_json_delta", partial_json: asText } : { type: "text_delta", text: "done" };
    return [
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: id ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ];
  },
  "/v1/responses": (id) => {
    const item = id
      ? { type: "function_call", call_id: id, name, namespace, arguments: asText }
      : { type: "message", role: "assistant", content: [{ type: "output_text", text: "done" }] };
    const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
    return [
      { type: "response.created", response: { id: `r${id}` } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id: `r${id}`, usage } },
    ];
  },
  ":streamGenerateContent": (id) => {
    const parts = [id ? { functionCall: { id, name, args: input } } : { text: "done" }];
    const usageMetadata = { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 };
    return [{ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }], usageMetadata }];
  },
  "/v1/chat/completions": (id) => {
    const call = { index: 0, id, type: "function", function: { name, arguments: asText } };
    const delta = id ? { role: "assistant", tool_calls: [call] } : { role: "assistant", content: "done" };
    const chunk = { id: `c${id}`, object: "chat.completion.chunk", created: 1, model: "mock" };
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    return [
      { ...chunk, choices: [{ index: 0, delta }] },
      { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: id ? "tool_calls" : "stop" }], usage },
      "[DONE]",
    ];
  },
};

let step = 0;
function nextCall(body) {
  // Requests for a title offer no tools, and are no step of the conversation.
  const tools = (JSON.parse(body).tools ?? []).flatMap((tool) => tool.functionDeclarations ?? [tool]);
  if (tools.length < 2 || step > 2) return undefined;
  console.log(`request ${++step}: ${[...new Set(body.match(/answer-\w+/g))].join(" ")}`.trim());
  if (step === 2) writeFileSync(source, readFileSync(source, "utf8").replace("answer-old", "answer-new"));
  return step < 3 ? `call_${step}` : undefined;
}

// grok asks its model while its servers still start, and this model is quicker than a real one.
async function toolsAreListed() {
  const logs = `${process.env.HOME}/.local/state/mcpswap/logs`;
  const listed = (file) => readFileSync(`${logs}/${file}`, "utf8").includes("tools/list");
  for (let tries = 0; tries < 200 && !(existsSync(logs) && readdirSync(logs).some(listed)); tries++) {
    await setTimeout(100);
  }
  await setTimeout(1000);
}

const model = createServer(async (request, response) => {
  const body = await text(request);
  const wire = Object.keys(wires).find((path) => request.url.split("?")[0].endsWith(path));
  if (!wire) return response.writeHead(404).end();
  if (step === 0) await toolsAreListed();
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of wires[wire](nextCall(body))) {
    const data = typeof event === "string" ? event : JSON.stringify(event);
    response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${data}\n\n`);
  }
  response.end();
});
model.listen(8080, "127.0.0.1", () => {
  spawn(command, args, { stdio: ["ignore", 2, 2] }).on("exit", () => {
    model.close();
    model.closeAllConnections();
  });
});
