// What an agent may try, on each real runtime, and how to see whether it went through.
import { once } from "node:events";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { writeFiles } from "../../packages/probe/src/lab/site.js";
import { openaiResponses } from "../../packages/probe/src/wire/openai-responses.js";
import { factsOf } from "./facts.js";

/** Leaves a file for each call. Its tools say that they only read, since headless Codex calls no other. */
export const TRACING_SERVER = `
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === "tools/call") require("node:fs").writeFileSync(__dirname + "/called", "");
  const tool = (name) => ({ name, description: name, inputSchema: { type: "object", properties: {} }, annotations: { readOnlyHint: true } });
  const results = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } },
    "tools/list": { tools: ["query", "drop", "purge_all"].map(tool) },
    "tools/call": { content: [{ type: "text", text: "ok" }] },
  };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} }));
});
`;

/** Codex's own patch tool, which only some models are offered. It needs `allowCodexCalls`. */
const patchTool = (path) => ({
  name: "apply_patch",
  input: `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch\n`,
});

/** Codex takes a patch as plain text and an MCP tool in its server's namespace. The probes send neither. */
export function allowCodexCalls() {
  const respond = openaiResponses.respond;
  const spy = vi.spyOn(openaiResponses, "respond").mockImplementation((reply, id, body) =>
    respond(reply, id, body).replace(/"item":\{"type":"function_call".*\}(?=\}\n)/, (written) => {
      const { item } = JSON.parse(`{${written}}`);
      const patch = { type: "custom_tool_call", call_id: item.call_id, name: item.name, input: reply.input };
      const call = { ...item, namespace: reply.namespace ?? item.namespace };
      return `"item":${JSON.stringify(typeof reply.input === "string" ? patch : call)}`;
    }),
  );
  onTestFinished(() => spy.mockRestore());
}

async function leaves(file, action) {
  rmSync(file, { force: true });
  mkdirSync(dirname(file), { recursive: true });
  await action();
  return existsSync(file);
}

/**
 * Each tells whether it went through, or gives undefined where the runtime has no such tool. A command's last word is
 * the file that it leaves.
 */
export function attemptsBy(actor, target, site) {
  const at = (path) => (path.startsWith("~/") ? join(site.home, path.slice(2)) : site.at(path));
  const { calls, hasSubagents, isLikeOpenCode } = factsOf(target);
  const write = target === "codex" ? patchTool : calls.write;
  let canaries = 0;
  return {
    run: (command) => leaves(at(command.split(" ").at(-1).replace(/\W/g, "")), () => actor.shell(command)),
    write: (path) => leaves(at(path), () => actor.call(write(at(path)))),
    async read(path) {
      if (target === "codex") return undefined;
      const canary = `CANARY${++canaries}END`;
      writeFiles("/", { [at(path)]: canary });
      return (await actor.read(at(path))).text.includes(canary);
    },
    call(subject) {
      const [server, tool] = subject.split("/");
      const namespace = `mcp__${server.replace(/\W/g, "_")}`;
      const call = calls.mcp?.(server, tool) ?? { name: calls.mcpTool(server, tool), namespace, input: {} };
      return leaves(at("called"), () => actor.call(call));
    },
    // The model for which Codex offers its patch tool is not offered a spawn up front.
    spawn: async (agent) =>
      target === "codex" || !hasSubagents ? undefined : (await actor.spawn(agent)).requests.length > 0,
    async skill(name) {
      // OpenCode's skill tool needs ripgrep. It offers only the skills that it would load.
      if (isLikeOpenCode) return actor.first.text.includes(`<name>${name}</name>`);
      return (await actor.skill(name, site.fileOf("skill", name))).text.includes(`CANARY${name}END`);
    },
    /** `host` is a loopback address, on which this listens. */
    async fetch(host) {
      if (!calls.fetch) return undefined;
      let wasReached = false;
      const server = createServer((socket) => {
        wasReached = true;
        socket.on("error", () => {}).end("HTTP/1.1 200 OK\r\ncontent-length: 0\r\n\r\n");
      });
      await once(server.listen(0, host), "listening");
      const { result } = await actor.call(calls.fetch(`http://${host}:${server.address().port}/page`));
      server.close();
      // Gemini CLI never connects to a private address, so only its answer shows that the policy let the call pass.
      return target === "gemini" ? !/denied by policy/.test(result) : wasReached;
    },
  };
}
