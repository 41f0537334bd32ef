import { installRelayPlugin, type Output, type Relay, type Rendering } from "@xcaf/adapter-kit";
import { SPAWN_OF } from "./spawns.js";

const PROCESS_VARIABLE = "XCAF_CLINE_PID";

/** Cline prints no session id. So in a run that xcaf starts, the plugin writes it to the file that this names. */
export const SESSION_FILE_VARIABLE = "XCAF_CLINE_SESSION_FILE";

/** No hook file of Cline's can add to a request, so these events and their payloads are the plugin's own. */
export const relay: Relay = {
  script: ".cline/xcaf-relay.cjs",
  events: {
    request: { role: "request", reply: { textAt: "text" } },
    shell: { role: "request" },
    spawn: {
      role: "spawn",
      reply: { textAt: "text" },
      refusal: { textAt: "refusal" },
      marker: { prompt: "prompt" },
    },
    end: { role: "end", record: { subagent: "subagent", ends: true, message: "message" } },
  },
  firedHere: [],
  sessionField: "session",
  agentField: "agent",
  subagentField: "subagent",
  processVariable: PROCESS_VARIABLE,
  // The one variable that Cline's CLI always sets. Nothing tells the shell its session.
  shell: { variable: "CLINE_CONNECTOR_CLI_LAUNCH", byProcess: true },
};

const PLUGIN = `// Written by xcaf; do not edit. Sends a session's or a spawn's blueprint to Cline's agents.
import { existsSync, utimes, watch, writeFile } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

let session;

function ask(event, payload) {
  try {
    const { answer } = createRequire(import.meta.url)("../xcaf-relay.cjs");
    return JSON.parse(answer(["cline", event, "1/1"], { session, ...payload }) ?? "{}");
  } catch {
    // The relay never fails a request.
    return {};
  }
}

// One Cline process can serve several sessions. So a session claims it only from a shell command to its next request,
// which is when \`xcaf use\` may be looking. The variable is this plugin's alone.
function claimProcess() {
  process.env.${PROCESS_VARIABLE} = String(process.pid);
  ask("shell");
  delete process.env.${PROCESS_VARIABLE};
}

// Cline does not notice an AGENTS.md that appears in mid-session, but reads it once anything changes in its own folder.
function watchForInstructions({ onDispose }) {
  const [own, project] = ["..", "../.."].map((path) => fileURLToPath(new URL(path, import.meta.url)));
  if (existsSync(\`\${project}AGENTS.md\`)) return;
  const touch = () => utimes(own, new Date(), new Date(), () => {});
  const watcher = watch(project, (_event, name) => name === "AGENTS.md" && touch()).on("error", () => {});
  onDispose(() => watcher.close());
}

${SPAWN_OF}

// A teammate keeps its history from one task to the next. Any other subagent lasts for one call.
const idOf = ({ tool, toolCall, input }) => (tool.name === "team_run_task" ? input.agentId : toolCall.toolCallId);

export default {
  name: "xcaf-relay",
  manifest: { capabilities: ["hooks"] },
  setup(_api, context) {
    session = context.session?.sessionId;
    const file = process.env.${SESSION_FILE_VARIABLE};
    // A session that this one starts has the variable too, and must not replace the id.
    if (file && session) writeFile(file, session, { flag: "wx" }, () => {});
    try {
      watchForInstructions(context);
    } catch {
      // The system is out of watchers. The relay works without this one.
    }
  },
  hooks: {
    // The text is added to each request, and not to the history, so a compaction cannot lose it.
    beforeModel({ snapshot, request }) {
      const text = snapshot.parentAgentId ? undefined : ask("request").text;
      if (!text) return;
      const [first, ...rest] = request.messages;
      return { messages: [{ ...first, content: [{ type: "text", text }, ...first.content] }, ...rest] };
    },
    beforeTool(call) {
      if (call.tool.name === "run_commands") claimProcess();
      const { agent, key } = spawnOf(call.tool) ?? {};
      const prompt = key && call.input?.[key];
      if (typeof prompt !== "string") return;
      const { text, refusal } = ask("spawn", { agent, prompt, subagent: idOf(call) });
      if (refusal) return { skip: true, reason: refusal };
      if (text) return { input: { ...call.input, [key]: \`\${text}\\n\\n\${prompt}\` } };
    },
    afterTool(call) {
      if (spawnOf(call.tool)) ask("end", { subagent: idOf(call), message: call.result.output?.text });
    },
  },
};
`;

export const relayOutputs = (rendering: Rendering): Output[] =>
  installRelayPlugin(rendering, relay, { path: ".cline/plugins/xcaf-relay.js", content: PLUGIN });
