import { parseTool } from "@xcaf/adapter-kit";
import { flag, type Headless, type Runtime, type Scripted, streamJson, total } from "@xcaf/adapter-kit/runtime";
import { activity } from "./activity.js";
import { overlay } from "./overlay.js";
import { transcript } from "./transcript.js";

interface Event {
  type: string;
  subtype?: string;
  session_id?: string;
  is_error?: boolean;
  result?: string;
  total_cost_usd?: number;
  modelUsage?: Record<string, Record<string, number | undefined>>;
}

const STREAM = ["-p", "--output-format", "stream-json", "--verbose"];
const APPROVED = ["--permission-mode=dontAsk", "--allowedTools=Bash,Read,Agent,Skill"];

const allowListIn = ({ permissions }: Record<string, unknown>): string[] =>
  [Object(permissions).allow ?? []].flat().map(String);

const headless: Headless = {
  can: { agent: true, fork: true, grant: true, tools: true, maxTurns: true },
  cumulative: ["inputTokens", "cachedTokens", "outputTokens", "costUsd"],
  untrusted({ folder, repository, trust, env, userConfig, files }) {
    const projects = Object(
      userConfig(`${env.CLAUDE_CONFIG_DIR ? `${env.CLAUDE_CONFIG_DIR}/` : ""}.claude.json`).projects,
    );
    if ([folder, repository].some((path) => projects[path]?.hasTrustDialogAccepted)) return undefined;
    const hasOwnCode = ([path, text]: [string, string]) =>
      path.startsWith(".claude/agents/") && /^(hooks|mcpServers):/m.test(text);
    if (Object.entries(files).some(hasOwnCode)) return "ignore its agents' own hooks and servers";
    return !trust && /"allow":\s*\[\s*"/.test(files[".claude/settings.json"] ?? "")
      ? "ignore the project's allow list"
      : undefined;
  },
  launch: ({ prompt, agent, resume, fork, trust, grant = [], tools, maxTurns, config }) => ({
    args: [
      ...STREAM,
      ...flag("--agent", agent),
      ...flag("--resume", resume),
      ...flag("--fork-session", fork),
      // It has no flag for trust, so the list that trust would bring in is passed by hand.
      ...[...grant, ...(trust ? allowListIn(config(".claude/settings.json")) : [])].flatMap((tool) =>
        flag("--allowedTools", tool),
      ),
      ...flag("--tools", tools?.map((tool) => parseTool(tool).name).join()),
      ...flag("--max-turns", maxTurns),
    ],
    stdin: prompt,
  }),
  activity,
  outcome(lines) {
    const events = lines as Event[];
    const last = events.findLast(({ type }) => type === "result");
    // `usage` leaves out subagents, and `modelUsage` does not.
    const tokens = (...keys: string[]) =>
      total(Object.values(last?.modelUsage ?? {}).flatMap((model) => keys.map((key) => model[key])));
    return {
      sessionId: events.findLast((event) => event.session_id)?.session_id,
      message: last?.result,
      error: last?.is_error ? (last.result ?? last.subtype) : undefined,
      usage: {
        inputTokens: tokens("inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens"),
        cachedTokens: tokens("cacheReadInputTokens"),
        outputTokens: tokens("outputTokens"),
        costUsd: last?.total_cost_usd,
      },
    };
  },
};

const scripted: Scripted = {
  protocol: "anthropic-messages",
  prepare: ({ url, project }) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "scripted",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_MAX_RETRIES: "0",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_ERROR_REPORTING: "1",
      DISABLE_TELEMETRY: "1",
    },
    files: {
      ".claude.json": JSON.stringify({ projects: { [project]: { hasTrustDialogAccepted: true } } }),
      // Loading a skill would otherwise run the commands in its text.
      ".claude/settings.json": JSON.stringify({ disableSkillShellExecution: true }),
    },
    args: APPROVED,
  }),
  calls: {
    shell: (command) => ({ name: "Bash", input: { command } }),
    read: (file_path) => ({ name: "Read", input: { file_path } }),
    skill: (skill) => ({ name: "Skill", input: { skill } }),
    spawn: ({ agent = "fork", prompt, label }) => ({
      name: "Agent",
      input: { subagent_type: agent, prompt, description: label, run_in_background: false },
    }),
    hasStarted: (result) => result.includes("Async agent launched"),
  },
  forks: true,
  builtInAgents: ["general-purpose", "Explore", "Plan"],
  conversation: streamJson.conversation([...STREAM, "--input-format", "stream-json", ...APPROVED]),
  memoryFile: (project) => `.claude/projects/${project.replace(/[^a-zA-Z0-9]/g, "-")}/memory/MEMORY.md`,
  textSettings: { ".claude/settings.json": ["claudeMdExcludes", "disableAllHooks"] },
};

export default { bin: "claude", headless, scripted, overlay, transcript } satisfies Runtime;
