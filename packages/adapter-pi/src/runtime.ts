import { parseTool } from "@xcaf/adapter-kit";
import { type Headless, type Runtime, receiveUntil, type Scripted, total } from "@xcaf/adapter-kit/runtime";
import { activity } from "./activity.js";
import { isTrusted } from "./home.js";
import { CONTEXT_FILES } from "./layout.js";
import { type Event, errorOf, textOf } from "./messages.js";
import { overlay } from "./overlay.js";
import { protocol } from "./runner.js";
import { transcript } from "./transcript.js";

function ownNames(entry: string): string[] {
  const { name, mcp } = parseTool(entry);
  // A server's tools are called from `codemode` scripts.
  if (mcp) return ["codemode", `mcp__${mcp.server}__${mcp.tool ?? "*"}`.replace(/[^\w*]/g, "_")];
  return Object.keys(protocol.tools).filter((own) => protocol.tools[own]?.name === name);
}

function toolFlags(tools: string[]): string[] {
  const names = [...new Set(tools.flatMap(ownNames))];
  return names.length > 0 ? ["--tools", names.join(",")] : ["--no-tools"];
}

// Pi takes no `--flag=value`.
const headless: Headless = {
  can: { fork: true, tools: true },
  untrusted({ folder, trust, env, userConfig, files }) {
    const needsTrust = Object.keys(files).some((path) => !CONTEXT_FILES.some((name) => path.endsWith(name)));
    const isLoaded = !needsTrust || trust || isTrusted(folder, env, userConfig);
    return isLoaded ? undefined : "skip the project's skills, servers, hooks and deny rules";
  },
  launch: ({ prompt, resume, fork, trust, tools }) => ({
    args: [
      "--mode",
      "json",
      ...(resume ? [fork ? "--fork" : "--session", resume] : []),
      ...(trust ? ["--approve"] : []),
      ...(tools ? toolFlags(tools) : []),
    ],
    stdin: prompt,
  }),
  activity,
  outcome(lines) {
    const events = lines as Event[];
    const replies = events.flatMap(({ type, message }) =>
      type === "message_end" && message?.role === "assistant" ? [message] : [],
    );
    const usages = replies.flatMap(({ usage }) => usage ?? []);
    const last = replies.at(-1);
    return {
      sessionId: events.find(({ type }) => type === "session")?.id,
      message: replies.map(textOf).findLast(Boolean),
      error: last && errorOf(last),
      usage: {
        inputTokens: total(usages.flatMap(({ input, cacheRead, cacheWrite }) => [input, cacheRead, cacheWrite])),
        cachedTokens: total(usages.map(({ cacheRead }) => cacheRead)),
        outputTokens: total(usages.map(({ output }) => output)),
        costUsd: total(usages.map(({ cost }) => cost?.total)),
      },
    };
  },
};

// Flags outrank the model in a project's settings.
const MODEL_FLAGS = ["--provider", "scripted", "--model", "model"];

const scripted: Scripted = {
  protocol: "openai-chat",
  prepare({ url }) {
    const models = [{ id: "model", contextWindow: 1_000_000 }];
    const provider = { baseUrl: `${url}/v1`, api: "openai-completions", apiKey: "scripted", models };
    return {
      env: { PI_OFFLINE: "1" },
      files: {
        ".pi/agent/models.json": JSON.stringify({ providers: { scripted: provider } }),
        ".pi/agent/settings.json": JSON.stringify({ defaultProvider: "scripted", defaultModel: "model" }),
      },
      args: ["--approve", ...MODEL_FLAGS],
    };
  },
  calls: {
    shell: (command) => ({ name: "bash", input: { command } }),
    read: (path) => ({ name: "read", input: { path } }),
    listServerTools(servers) {
      const namespaces = JSON.stringify(servers.map((name) => `mcp__${name}`.replace(/\W/g, "_")));
      const code = `const all = await Promise.allSettled(${namespaces}.map((name) => describeNamespace(name)));
        return all.map(({ value }) => value?.tools);`;
      return { name: "codemode", input: { code } };
    },
    // Pi has no such tool, and refuses the call. Only an xcaf that does not know `limits.depth` of 0 makes it.
    spawn: ({ agent, prompt }) => ({ name: "subagent", input: { agent, task: prompt } }),
  },
  conversation: {
    args: ["--mode", "rpc", "--approve", ...MODEL_FLAGS],
    open: async (channel) => async (message) => {
      channel.send({ type: "prompt", message });
      await receiveUntil<Event>(channel, ({ type }) => type === "agent_settled");
    },
  },
  textSettings: { ".pi/settings.json": ["skills", "prompts"] },
};

export default { bin: "pi", headless, scripted, overlay, transcript } satisfies Runtime;
