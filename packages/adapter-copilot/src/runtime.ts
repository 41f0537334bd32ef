import { flag, type Headless, overAcp, type Runtime, type Scripted, total } from "@xcaf/adapter-kit/runtime";

interface Event {
  type: string;
  /** Set on a subagent's events. */
  agentId?: string;
  sessionId?: string;
  data?: { content?: string; message?: string };
}

interface UsageFile {
  modelMetrics?: Record<string, { usage: { inputTokens: number; outputTokens: number } }>;
}

const headless: Headless = {
  can: { agent: true },
  launch: ({ prompt, scratch, agent, resume }) => ({
    args: [
      "--output-format=json",
      ...flag("--usage-output-file", `${scratch}/usage.json`),
      ...flag("--agent", agent),
      ...flag("--resume", resume),
    ],
    stdin: prompt,
  }),
  outcome(lines, read) {
    const events = (lines as Event[]).filter(({ agentId }) => !agentId);
    const last = (wanted: string) => events.findLast(({ type }) => type === wanted);
    const models = Object.values((JSON.parse(read("usage.json") ?? "{}") as UsageFile).modelMetrics ?? {});
    return {
      sessionId: last("result")?.sessionId,
      message: last("assistant.message")?.data?.content,
      error: last("session.error")?.data?.message,
      usage: {
        inputTokens: total(models.map(({ usage }) => usage.inputTokens)),
        outputTokens: total(models.map(({ usage }) => usage.outputTokens)),
      },
    };
  },
};

const scripted: Scripted = {
  protocol: "openai-chat",
  prepare: ({ url }) => ({
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: "scripted",
      COPILOT_MODEL: "scripted",
      // This trusts the folder too. --trust-folder is refused on a resume.
      COPILOT_ALLOW_ALL: "true",
    },
    args: ["--allow-all-tools"],
  }),
  calls: {
    shell: (command) => ({ name: "bash", input: { command, description: "Probe" } }),
    read: (path) => ({ name: "view", input: { path } }),
    skill: (skill) => ({ name: "skill", input: { skill } }),
    spawn: ({ agent, prompt, label }) => ({
      name: "task",
      input: { agent_type: agent, prompt, name: label, description: label, mode: "sync" },
    }),
  },
  builtInAgents: ["general-purpose", "explore"],
  conversation: overAcp(["--acp", "--allow-all-tools"]),
};

export default { bin: "copilot", headless, scripted } satisfies Runtime;
