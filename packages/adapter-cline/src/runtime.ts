import { flag, type Headless, overAcp, type Runtime, type Scripted } from "@xcaf/adapter-kit/runtime";
import { activity } from "./activity.js";
import { OWN_PROCESS } from "./launch.js";
import { overlay } from "./overlay.js";
import { SESSION_FILE_VARIABLE } from "./relay.js";
import { transcript } from "./transcript.js";

interface Event {
  type: string;
  message?: string;
  finishReason?: string;
  text?: string;
  usage?: { inputTokens?: number; cacheReadTokens?: number; outputTokens?: number; totalCost?: number };
}

const SESSION_FILE = "session-id";

const headless: Headless = {
  can: {},
  // Given --id, it insists on its terminal UI.
  cannotResume: true,
  launch: ({ prompt, resume, scratch }) => ({
    // Without --act it offers no skills, search or subagents. It reads no prompt from a socket, which is what Node gives
    // as stdin. The spaces keep this one from passing for a flag or a subcommand.
    args: ["--json", "--act", ...flag("--id", resume), `${prompt.replace(/^-/, " -")} `],
    env: { ...OWN_PROCESS, [SESSION_FILE_VARIABLE]: `${scratch}/${SESSION_FILE}` },
  }),
  activity,
  outcome(lines, read) {
    const events = lines as Event[];
    const { finishReason, text, usage } = events.findLast(({ type }) => type === "run_result") ?? {};
    const hasFailed = finishReason !== undefined && finishReason !== "completed";
    return {
      sessionId: read(SESSION_FILE),
      message: hasFailed ? undefined : text,
      error: hasFailed ? text || `The run ended as "${finishReason}".` : undefined,
      usage: {
        inputTokens: usage?.inputTokens,
        cachedTokens: usage?.cacheReadTokens,
        outputTokens: usage?.outputTokens,
        costUsd: usage?.totalCost,
      },
    };
  },
};

const provider = "openai-compatible";

const providersFor = (url: string) => ({
  version: 1,
  lastUsedProvider: provider,
  providers: {
    [provider]: {
      settings: { provider, apiKey: "scripted", model: "scripted", baseUrl: `${url}/v1` },
      updatedAt: new Date(0).toISOString(),
    },
  },
});

/** The agent that Cline's `spawn_agent` tool makes up from a prompt. */
const AD_HOC_AGENT = "spawn_agent";

const toolOf = (agent: string) => `subagent_${(agent.toLowerCase().match(/[a-z0-9]+/g) ?? ["agent"]).join("_")}`;

const scripted: Scripted = {
  protocol: "openai-chat",
  prepare: ({ url }) => ({
    env: {
      ...OWN_PROCESS,
      CLINE_NO_AUTO_UPDATE: "1",
      CLINE_TELEMETRY_DISABLED: "1",
      // A session over ACP goes by these alone.
      CLINE_API_KEY: "scripted",
      CLINE_PROVIDER: provider,
      CLINE_MODEL: "scripted",
    },
    files: { ".cline/data/settings/providers.json": JSON.stringify(providersFor(url)) },
    // It gives up after three calls in a row have failed, and a script makes such calls on purpose.
    args: ["--auto-approve=true", "--retries=1000"],
  }),
  calls: {
    shell: (command) => ({ name: "run_commands", input: { commands: [command] } }),
    read: (path) => ({ name: "read_files", input: { files: [{ path }] } }),
    skill: (skill) => ({ name: "skills", input: { skill } }),
    spawn: ({ agent = AD_HOC_AGENT, prompt }) =>
      agent === AD_HOC_AGENT
        ? { name: agent, input: { systemPrompt: "Do the task.", task: prompt } }
        : { name: toolOf(agent), input: { prompt } },
  },
  builtInAgents: [AD_HOC_AGENT],
  conversation: overAcp(["--acp", "--auto-approve=true"]),
};

export default { bin: "cline", headless, scripted, overlay, transcript } satisfies Runtime;
