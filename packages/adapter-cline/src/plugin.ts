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
const SEARCH_UNCHECKED = "A hook of the project took too long to check what this search found.";

let session;
let emitEvent;
let hasStarted = false;
// A Stop hook has sent the agent back, so the turn that follows is not the user's.
let isSentBack = false;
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

// The runner knows a hit's lines by their indent, where Cline marks the matching one.
const indented = (found) => found.replace(/^>/gm, " >");

// Cline may list the lines before a hit under the hit before that one. So where the runner has taken out a hit, the
// lines of its neighbour go too.
function withoutStrayLines(found, filtered) {
  const keptLines = filtered.split("\\n");
  const kept = new Set(keptLines);
  const hits = indented(found).split(/\\n(?=\\S)/);
  const headings = hits.map((hit) => hit.split("\\n", 1)[0]);
  const isKept = (index) => index === hits.length || kept.has(headings[index]);
  const shown = hits.flatMap((hit, index) => (isKept(index) ? [isKept(index + 1) ? hit : headings[index]] : []));
  return [...shown, keptLines.at(-1)].join("\\n");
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
    const tool_response = isSearch && typeof response === "string" ? indented(response) : response;
    return { tool_response, error: result.isError || output?.success === false ? output?.error : undefined };
  }
  const replies = await inTime(fireEach("after", parts, call, endOf));
  if (!replies) return isSearch ? { result: { output: { error: SEARCH_UNCHECKED }, isError: true } } : undefined;
  const filter = (output, index) =>
    replies[index]?.output ? { ...output, result: withoutStrayLines(output.result, replies[index].output) } : output;
  const filtered = outputs && replies.some((reply) => reply.output) && { ...result, output: outputs.map(filter) };
  const reason = allOf(replies, "stop");
  return resultOf(replies, { result: filtered, stop: Boolean(reason), reason });
}

async function beginTurn({ snapshot: { parentAgentId, messages } }) {
  if (parentAgentId || isSentBack) return;
  const source = messages.some(({ role }) => role === "assistant") ? "resume" : "startup";
  const typed = allOf(messages.at(-1)?.content ?? [], "text");
  const prompt = typed.replace(/^<user_input[^>]*>|<\\/user_input>$/g, "");
  const events = [...(hasStarted ? [] : [fire("start", { source })]), fire("prompt", { prompt })];
  hasStarted = true;
  const replies = (await inTime(Promise.all(events))) ?? [];
  const reason = allOf(replies, "block");
  return resultOf(replies, { stop: Boolean(reason), reason });
}

async function endTurn({ snapshot, result }) {
  if (snapshot.parentAgentId) return;
  const payload = { last_assistant_message: result.outputText, stop_hook_active: isSentBack };
  isSentBack = false;
  if (result.status !== "completed") return;
  const sendBack = ({ block }) => {
    isSentBack = Boolean(block);
    if (block) emitEvent("queue_message", { sessionId: session.session_id, prompt: block });
  };
  await within(HOOK_PATIENCE_MS, fire("stop", payload).then(sendBack));
}

export default {
  // Of two plugins with one name, Cline keeps one. The user and a blueprint may each have a runner too.
  name: \`xcaf-runner (\${import.meta.url})\`,
  manifest: { capabilities: ["hooks", "messageBuilders"] },
  setup(api, context) {
    session = { session_id: context.session?.sessionId, cwd: context.cwd };
    emitEvent = context.emitEvent;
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
    afterRun: endTurn,
  },
};
`;
