#!/usr/bin/env node
// A runtime in miniature, for the tests that must run without a real one. It locks TOY.md at the start, and reads
// .toy/rules anew for every request. Its faults are set by words in its own file name.
const { spawn, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { basename, dirname } = require("node:path");

const is = (fault) => basename(process.argv[1]).includes(fault);
const read = (path) => (fs.existsSync(path) ? fs.readFileSync(path, "utf8") : "");
const readAll = (folder) =>
  fs.existsSync(folder) ? fs.readdirSync(folder).map((name) => read(`${folder}/${name}`)) : [];
const atStart = read("TOY.md");
const usage = { inputTokens: 0 };

async function converse(messages, prompt, depth) {
  const tools = ["shell", "read", "spawn"].map((name) => ({ function: { name } }));
  const run = {
    shell: ({ command }) => `${spawnSync("sh", ["-c", command]).stdout}`,
    read: ({ path }) => read(path),
    spawn: ({ agent, prompt: task }) => {
      const definition = read(`.toy/agents/${agent}.md`);
      return definition && depth < 2 ? converse([{ role: "user", content: task }], definition, depth + 1) : "Refused.";
    },
  };
  for (;;) {
    const texts = [
      is("reloading") ? read("TOY.md") : atStart,
      ...readAll(".toy/rules"),
      ...(is("leaky") ? readAll("notes") : []),
    ];
    const system = { role: "system", content: [prompt, ...(is("blind") ? [] : texts)].join("\n") };
    const body = JSON.stringify({ messages: [system, ...messages], tools });
    const reply = await (await fetch(`${process.env.TOY_URL}/chat/completions`, { method: "POST", body })).text();
    const { choices, usage: used } = JSON.parse(reply.slice(6, reply.indexOf("\n")));
    const { content, tool_calls: [call] = [] } = choices[0].delta;
    usage.inputTokens += used.prompt_tokens;
    messages.push({ role: "assistant", content });
    if (!call) return content;
    messages.push({ role: "tool", content: await run[call.function.name](JSON.parse(call.function.arguments)) });
  }
}

function giveUp() {
  console.error("\x1b[91mThe store is busy.\x1b[0m");
  process.exitCode = 1;
}

async function main([resume]) {
  if (resume === "--version") return console.log("toy 1.2.3");
  const starts = `${dirname(process.argv[1])}/starts`;
  fs.appendFileSync(starts, "|");
  if (is("crashing")) throw new Error("Out of cheese.");
  if (is("always-busy") || (is("twice-busy") && read(starts).length <= 2)) return giveUp();
  const sessionId = resume ?? `s${process.pid}`;
  console.log(JSON.stringify({ sessionId }));
  if (is("later-busy")) return giveUp();
  if (is("hanging")) {
    const { pid } = spawn("sleep", ["600"], { detached: true, stdio: "ignore" });
    const facts = { pids: [process.pid, pid], cwd: process.cwd(), env: process.env };
    fs.writeFileSync(`${dirname(process.argv[1])}/facts.tmp`, JSON.stringify(facts));
    return fs.renameSync(`${dirname(process.argv[1])}/facts.tmp`, `${dirname(process.argv[1])}/facts.json`);
  }
  const file = `${process.env.HOME}/${sessionId}.json`;
  const messages = [...JSON.parse(read(file) || "[]"), { role: "user", content: fs.readFileSync(0, "utf8") }];
  const message = await converse(messages, "", 0);
  fs.writeFileSync(file, JSON.stringify(messages));
  console.log(JSON.stringify({ sessionId, message, usage }));
}

main(process.argv.slice(2));
