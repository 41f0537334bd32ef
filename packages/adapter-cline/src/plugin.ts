import { SPLIT_CALL } from "./plugin-calls.js";

/**
 * Cline gives a plugin's hook three seconds, and then lets the call through. So this one answers after two at the latest,
 * and does its waiting before the next request, where Cline allows a minute.
 */
export const PLUGIN = `// Written by xcaf; do not edit. Runs the project's hooks, which are in ../xcaf-runner/hooks.json.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";

const HOOK_PATIENCE_MS = 2000;
const REQUEST_PATIENCE_MS = 55000;
const NO_ANSWER_YET = "A hook of the project was still checking this call. Make the same call again.";

let session;
let hasStarted = false;
// Hooks that have outlasted their event, and the text that they have given since.
const running = new Set();
const lateTexts = [];
// By call: a check that was too slow, which the agent's next step may still use.
const slowChecks = new Map();
// Cline reports a refused call as one that has failed, where Claude Code runs no hook.
const refusedCalls = new Set();

${SPLIT_CALL}

async function fire(on, payload) {
  try {
    const { answer } = createRequire(import.meta.url)("../xcaf-runner/run.cjs");
    return await answer(on, { ...session, ...payload });
  } catch (error) {
    // With this file gone too, an apply has taken the hooks out.
    if (on !== "before" || !existsSync(new URL(import.meta.url))) return {};
    return { block: \`xcaf could not start its hook runner (\${error.message}). Run xcaf apply.\` };
  }
}

const within = (ms, work) => Promise.race([work, sleep(ms, undefined, { ref: false })]);
const allOf = (replies, key) => replies.flatMap((reply) => reply[key] ?? []).join("\\n");

// The replies, if they come in time. Otherwise the work goes on, and \`onLate\` gets them.
async function inTime(work, onLate = (late) => lateTexts.push({ context: allOf(late, "context") || undefined })) {
  const replies = await within(HOOK_PATIENCE_MS, work);
  if (replies) return replies;
  const rest = work.then(onLate).finally(() => running.delete(rest));
  running.add(rest);
}

// Cline lays one plugin's result over another's, so a key with nothing to say is left out.
function resultOf(replies, more) {
  const appendContext = allOf([...lateTexts.splice(0), ...replies], "context");
  return Object.fromEntries(Object.entries({ appendContext, ...more }).filter(([, value]) => value));
}

async function fireEach(on, { name, items }, { toolCall }, more = () => ({})) {
  const replies = [];
  for (const [index, item] of items.entries())
    replies.push(await fire(on, { tool_name: name, tool_input: item, tool_use_id: toolCall.toolCallId, ...more(index) }));
  return replies;
}

function refusal({ toolCall }, reason) {
  refusedCalls.add(toolCall.toolCallId);
  return { skip: true, reason };
}

async function checkCall(call) {
  const { snapshot, tool, input } = call;
  const parts = split(tool, input);
  const key = JSON.stringify([snapshot.runId, tool.name, input]);
  const earlier = slowChecks.get(key);
  slowChecks.delete(key);
  const work = earlier?.iteration === snapshot.iteration - 1 ? earlier.work : fireEach("before", parts, call);
  const replies = await inTime(work, () => {});
  if (!replies) slowChecks.set(key, { work, iteration: snapshot.iteration });
  const reason = replies ? allOf(replies, "block") : NO_ANSWER_YET;
  if (reason) return refusal(call, reason);

  const isChanged = replies.some((reply) => reply.input);
  const asks = replies.some((reply) => reply.ask);
  const isDecided = asks || replies.every((reply) => reply.allow);
  return resultOf(replies, {
    input: isChanged && parts.join(parts.items.map((item, index) => replies[index].input ?? item)),
    policy: isDecided && { autoApprove: !asks },
  });
}

async function reportResult(call) {
  const { tool, toolCall, input, result } = call;
  if (refusedCalls.delete(toolCall.toolCallId)) return;
  const parts = split(tool, input);
  const isSearch = tool.name === "search_codebase";
  const outputs = parts.isList && Array.isArray(result.output) ? result.output : undefined;
  function endOf(index) {
    const output = outputs?.[index] ?? result.output;
    const response = output?.result ?? output;
    // The runner knows a hit's lines by their indent, where Cline marks the matching one.
    const tool_response = isSearch && typeof response === "string" ? response.replace(/^>/gm, " >") : response;
    return { tool_response, error: result.isError || output?.success === false ? output?.error : undefined };
  }
  const replies = (await inTime(fireEach("after", parts, call, endOf))) ?? [];
  const filtered = outputs?.map((output, index) => ({ ...output, result: replies[index]?.output ?? output.result }));
  const reason = allOf(replies, "stop");
  const isFiltered = filtered && replies.some((reply) => reply.output);
  return resultOf(replies, { result: isFiltered && { ...result, output: filtered }, stop: Boolean(reason), reason });
}

async function beginTurn({ snapshot: { parentAgentId, messages } }) {
  if (parentAgentId) return;
  const source = messages.some(({ role }) => role === "assistant") ? "resume" : "startup";
  const typed = allOf(messages.at(-1)?.content ?? [], "text");
  const prompt = typed.replace(/^<user_input[^>]*>|<\\/user_input>$/g, "");
  const events = [...(hasStarted ? [] : [fire("start", { source })]), fire("prompt", { prompt })];
  hasStarted = true;
  const replies = (await inTime(Promise.all(events))) ?? [];
  const reason = allOf(replies, "block");
  return resultOf(replies, { stop: Boolean(reason), reason });
}

export default {
  // Of two plugins with one name, Cline keeps one. The user and a blueprint may each have a runner too.
  name: \`xcaf-runner (\${import.meta.url})\`,
  manifest: { capabilities: ["hooks", "messageBuilders"] },
  setup(api, context) {
    session = { session_id: context.session?.sessionId, cwd: context.cwd };
    async function build(messages) {
      if (running.size > 0) await within(REQUEST_PATIENCE_MS, Promise.all(running));
      return messages;
    }
    api.registerMessageBuilder({ name: \`xcaf-wait-for-hooks (\${import.meta.url})\`, build });
  },
  hooks: {
    beforeRun: beginTurn,
    // Cline would let the call through at an error too.
    beforeTool: (call) => checkCall(call).catch(({ message }) => refusal(call, \`xcaf could not check this call: \${message}\`)),
    afterTool: reportResult,
    async afterRun({ snapshot, result }) {
      if (snapshot.parentAgentId || result.status !== "completed") return;
      await within(HOOK_PATIENCE_MS, fire("stop", { last_assistant_message: result.outputText }));
    },
  },
};
`;
