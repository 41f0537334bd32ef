#!/usr/bin/env node
// Acme, the made-up runtime of docs/adapters.md. It reads ACME.md once, as it starts, and runs the hooks of .acme/hooks.json.
const { execSync, spawnSync } = require("node:child_process");
const { randomUUID } = require("node:crypto");
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { parseArgs } = require("node:util");

const flags = parseArgs({ options: { version: { type: "boolean" }, resume: { type: "string" } } }).values;
const read = (path) => (existsSync(path) ? readFileSync(path, "utf8") : "");
const instructions = read("ACME.md");
const hooks = JSON.parse(read(".acme/hooks.json") || "{}");
const session = flags.resume ?? randomUUID();
const env = { ...process.env, ACME_SESSION: session, ACME_PROJECT_DIR: process.cwd() };

/** Runs an event's hooks, and merges their answers. */
function fire(event, fields) {
  const input = JSON.stringify({ session, ...fields });
  const commands = (hooks[event] ?? []).flatMap((group) => group.hooks);
  return Object.assign(
    {},
    ...commands.map(({ command }) => JSON.parse(`${execSync(command, { env, input })}` || "{}")),
  );
}

const said = (...texts) => texts.filter(Boolean).map((content) => ({ role: "user", content }));

const TOOLS = {
  shell: ({ command }) => `${spawnSync("sh", ["-c", command], { env }).stdout}`,
  read: ({ path }) => read(path),
  spawn({ agent, prompt }, caller) {
    if (caller || !read(`.acme/agents/${agent}.md`)) return "Refused.";
    const { context, refuse } = fire("AgentStart", { agent, prompt });
    return refuse ?? converse(said(context, prompt), agent);
  },
};

async function converse(messages, agent) {
  const system = { role: "system", content: instructions + (agent ? read(`.acme/agents/${agent}.md`) : "") };
  const tools = Object.keys(TOOLS).map((name) => ({ function: { name } }));
  for (;;) {
    const body = JSON.stringify({ messages: [system, ...messages], tools });
    const stream = await (await fetch(`${env.ACME_BASE_URL}/chat/completions`, { method: "POST", body })).text();
    const { content, tool_calls: calls = [] } = JSON.parse(/^data: (.*)/.exec(stream)[1]).choices[0].delta;
    messages.push({ role: "assistant", content });
    if (calls.length === 0) return content;
    for (const { function: call } of calls) {
      const result = await TOOLS[call.name](JSON.parse(call.arguments), agent);
      messages.push({ role: "tool", content: `${result}${fire("ToolDone", { agent }).context ?? ""}` });
    }
  }
}

async function main() {
  const history = `${env.HOME}/${session}.json`;
  fire("Start");
  const messages = [...JSON.parse(read(history) || "[]"), ...said(fire("Prompt").context, readFileSync(0, "utf8"))];
  const answer = await converse(messages);
  writeFileSync(history, JSON.stringify(messages));
  console.log(JSON.stringify({ session, answer }));
}

if (flags.version) console.log("1.0.0");
else main();
