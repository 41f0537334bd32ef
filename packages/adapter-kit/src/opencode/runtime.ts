import { randomUUID } from "node:crypto";
import type { Headless, RunRequest, Runtime, Scripted } from "@xcaf/core";
import { parseTool } from "../render/tools.js";
import { flag, total } from "../runtime/launch.js";
import { overAcp } from "../runtime/rpc.js";
import { activityOf, isAboutRefusal, type RunError, textOfError } from "./activity.js";
import { commandGrants } from "./grants.js";
import { configPathsOf } from "./layout.js";
import type { OpenCodeMember } from "./member.js";
import { overlay } from "./overlay.js";
import { tools } from "./tools.js";
import { transcript } from "./transcript.js";

interface Event {
  type: string;
  sessionID?: string;
  error?: RunError;
  part?: { text?: string; cost?: number; tokens?: { input: number; output: number; cache?: Record<string, number> } };
}

function denyingAllBut(listed: string[]) {
  const kept = listed.flatMap((tool) => tools.names[parseTool(tool).name] ?? []);
  return Object.fromEntries(
    Object.values(tools.names)
      .flat()
      .flatMap((name) => (kept.includes(name) ? [] : [[name, "deny"]])),
  );
}

/** The variable that holds one run's own rules, if it has any. */
function permissionEnv({ tools: only, grant = [], config }: RunRequest, member: OpenCodeMember) {
  const withheld = only && denyingAllBut(only);
  const ofProject = configPathsOf(member).map((path) => config(path).permission);
  const granted = member.differences?.asksBeforeCommands ? commandGrants(grant, [...ofProject, withheld]) : {};
  if (!withheld && Object.keys(granted).length === 0) return undefined;
  return { [`${member.variable}_PERMISSION`]: JSON.stringify({ ...withheld, ...granted }) };
}

const headlessOf = (member: OpenCodeMember): Headless => ({
  // Given a subagent's name, --agent runs the default agent.
  can: { fork: true, tools: true, grant: member.differences?.asksBeforeCommands },
  // From another folder, a fork never ends.
  staysInFolder: true,
  // All sessions share one SQLite file, and those that start together each try to create its tables.
  clashed: (stderr) => /Failed query|database is locked/.test(stderr),
  launch: (request) => ({
    args: ["run", "--format=json", ...flag("--session", request.resume), ...flag("--fork", request.fork)],
    stdin: request.prompt,
    env: permissionEnv(request, member),
  }),
  activity: activityOf(member),
  outcome(lines) {
    const events = lines as Event[];
    const steps = events.flatMap(({ type, part }) => (type === "step_finish" && part ? [part] : []));
    const errors = events.flatMap(({ type, error }) => (type === "error" && error ? [error] : []));
    return {
      sessionId: events.find((event) => event.sessionID)?.sessionID,
      message: events.findLast(({ type }) => type === "text")?.part?.text,
      error: textOfError(errors.findLast((error) => !isAboutRefusal(error))),
      ...(errors.some(isAboutRefusal) && { exitsForDenial: true }),
      usage: {
        inputTokens: total(steps.flatMap(({ tokens }) => [tokens?.input, ...Object.values(tokens?.cache ?? {})])),
        cachedTokens: total(steps.map(({ tokens }) => tokens?.cache?.read)),
        outputTokens: total(steps.map(({ tokens }) => tokens?.output)),
        costUsd: total(steps.map(({ cost }) => cost)),
      },
    };
  },
});

const model = "scripted/model";

/** Given inline, this outranks the project's files, and so also an agent's own model. */
const configFor = (url: string, agentFiles: string[]) => ({
  model,
  enabled_providers: ["scripted"],
  provider: {
    scripted: {
      npm: "@ai-sdk/openai-compatible",
      options: { baseURL: `${url}/v1`, apiKey: "scripted" },
      models: { model: { limit: { context: 1_000_000, output: 4096 } } },
    },
  },
  autoupdate: false,
  share: "disabled",
  snapshot: false,
  agent: {
    title: { disable: true },
    ...Object.fromEntries(agentFiles.map((path) => [path.replace(/^.*?\/agents?\/|\.md$/g, ""), { model }])),
  },
});

const SWITCHED_OFF = ["AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "MODELS_FETCH"];

/** An empty list of public models. Working through the built-in list takes over a second of each start. */
const NO_MODELS_FILE = "no-models.json";

const scriptedOf = (member: OpenCodeMember): Scripted => ({
  protocol: "openai-chat",
  prepare: ({ url, home, agents }) => ({
    env: {
      [`${member.variable}_CONFIG_CONTENT`]: JSON.stringify(configFor(url, Object.keys(agents))),
      ...Object.fromEntries(SWITCHED_OFF.map((what) => [`${member.variable}_DISABLE_${what}`, "1"])),
      [`${member.variable}_MODELS_PATH`]: `${home}/${NO_MODELS_FILE}`,
      // It installs its plugin SDK as it starts.
      npm_config_offline: "true",
      // A session can exit with that install's lock still in this folder. If they shared it, the next would wait a minute.
      XDG_STATE_HOME: `${home}/.local/state/${randomUUID()}`,
      ...member.differences?.scriptedEnv,
    },
    files: { [NO_MODELS_FILE]: "{}" },
    args: ["--auto"],
  }),
  calls: {
    shell: (command) => ({ name: "bash", input: { command, description: "Probe" } }),
    read: (filePath) => ({ name: "read", input: { filePath } }),
    // Its skill tool is left out: that downloads ripgrep.
    spawn: ({ agent, prompt, label }) => ({
      name: "task",
      input: { subagent_type: agent, prompt, description: label },
    }),
  },
  builtInAgents: ["general", "explore"],
  conversation: overAcp(["acp"]),
  textSettings: Object.fromEntries(configPathsOf(member).map((path) => [path, ["instructions"]])),
});

export const runtimeOf = (member: OpenCodeMember): Runtime => ({
  bin: member.bin,
  headless: headlessOf(member),
  scripted: scriptedOf(member),
  overlay: (request) => overlay(request, member),
  transcript,
});
