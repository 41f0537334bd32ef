import {
  type Adapter,
  hookScripts,
  installRunner,
  leaveOutOtherDialects,
  type Output,
  type Rendering,
} from "@xcaf/adapter-kit";
import { protocol } from "./runner.js";

export const hookSupport: Adapter["supports"] = {
  hooks: { level: "emulated", why: "An extension runs the hooks whose dialect is claude." },
};

/** From Pi's folder. */
export const RUNNER_EXTENSION = "extensions/xcaf-runner.js";

export const CANNOT_ASK = "It needs an approval, and no one can give it.";

const EXTENSION = String.raw`// Written by xcaf; do not edit. Runs the project's hooks, which are in ../xcaf-runner/hooks.json.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The file that Pi's tools take a path to mean. A guard has to judge that file, and not the spelling. */
function fileMeantBy(written, cwd, isRead) {
  const plain = written.replace(/[\u00A0\u2000-\u200A\u202F\u205F\u3000]/g, " ").replace(/^@/, "");
  const local = plain.startsWith("file://") ? fileURLToPath(plain) : plain.replace(/^~(?=$|[/\\])/, homedir);
  const path = resolve(cwd, local);
  const curly = (text) => text.replaceAll("'", "\u2019");
  const decomposed = path.normalize("NFD");
  const guesses = [path, path.replace(/ (AM|PM)\./gi, "\u202F$1."), decomposed, curly(path), curly(decomposed)];
  return (isRead && guesses.find(existsSync)) || path;
}

function callOf({ toolName, toolCallId, input }, { cwd }) {
  const hasPath = /^(read|write|edit|grep|find|ls)$/.test(toolName) && typeof input.path === "string";
  const tool_input = hasPath ? { ...input, path: fileMeantBy(input.path, cwd, toolName === "read") } : input;
  return { tool_name: toolName, tool_use_id: toolCallId, tool_input };
}

const tell = (ctx, text) => (ctx.hasUI ? ctx.ui.notify(text, "warning") : console.error(text));

async function fire(on, ctx, payload) {
  const { cwd, sessionManager } = ctx;
  const session = { cwd, session_id: sessionManager.getSessionId(), transcript_path: sessionManager.getSessionFile() };
  let reply;
  try {
    reply = await createRequire(import.meta.url)("../xcaf-runner/run.cjs").answer(on, { ...session, ...payload });
  } catch (error) {
    // With this file gone too, an apply has taken the hooks out.
    if (!existsSync(fileURLToPath(import.meta.url))) return {};
    const message = "xcaf could not start its hook runner (" + error.message + "). Run xcaf apply.";
    reply = on === "before" ? { block: message } : { notice: message };
  }
  if (reply.notice) tell(ctx, reply.notice);
  return reply;
}

async function refusalOf({ block, ask }, ctx) {
  if (block || !ask) return block;
  if (!ctx.hasUI) return ask + "\n${CANNOT_ASK}";
  return (await ctx.ui.confirm("Allow this call?", ask)) ? undefined : "The user refused this call. " + ask;
}

const messageOf = (content) => ({ customType: "xcaf-hook", content, display: false });
const triggerOf = ({ reason }) => ({ trigger: reason === "manual" ? "manual" : "auto" });

export default function (pi) {
  // By call: text that the model gets with the result.
  const callTexts = new Map();
  let wasSentBack = false;

  async function start(source, ctx) {
    const { context } = await fire("start", ctx, { source });
    if (context) pi.sendMessage(messageOf(context), { deliverAs: ctx.isIdle() ? "nextTurn" : "steer" });
  }

  pi.on("session_start", async ({ reason }, ctx) => {
    const isResumed = reason === "startup" && ctx.sessionManager.getEntries().some(({ type }) => type === "message");
    if (reason !== "reload") await start(isResumed ? "resume" : reason, ctx);
  });
  pi.on("input", async ({ text, source, streamingBehavior }, ctx) => {
    if (source === "extension") return;
    const { block, context } = await fire("prompt", ctx, { prompt: text });
    wasSentBack = false;
    if (block) tell(ctx, block);
    else if (context) pi.sendMessage(messageOf(context), { deliverAs: streamingBehavior ?? "nextTurn" });
    return { action: block ? "handled" : "continue" };
  });
  pi.on("tool_call", async (event, ctx) => {
    const reply = await fire("before", ctx, callOf(event, ctx));
    const reason = await refusalOf(reply, ctx);
    if (reason) return { block: true, reason };
    if (reply.context) callTexts.set(event.toolCallId, reply.context);
    if (!reply.input) return;
    // Pi goes on with this very object.
    const input = { ...reply.input };
    for (const key of Object.keys(event.input)) delete event.input[key];
    Object.assign(event.input, input);
  });
  pi.on("tool_result", async (event, ctx) => {
    const { toolCallId, content, structuredContent, isError } = event;
    const text = content.flatMap((part) => part.text ?? []).join("\n");
    const result = isError ? { error: text } : { tool_response: text };
    const { context, output } = await fire(isError ? "failed" : "after", ctx, { ...callOf(event, ctx), ...result });
    const added = [callTexts.get(toolCallId), context].filter(Boolean).map((text) => ({ type: "text", text }));
    callTexts.delete(toolCallId);
    if (output) return { content: [{ type: "text", text: output }, ...added] };
    if (added.length > 0) return { content: [...content, ...added], structuredContent };
  });
  pi.on("agent_before_settle", async ({ entries, outcome }, ctx) => {
    if (outcome !== "completed") return;
    const { block } = await fire("stop", ctx, { stop_hook_active: wasSentBack });
    wasSentBack = Boolean(block);
    if (block) return { entries: [...entries, { type: "custom_message", ...messageOf(block) }], continue: true };
  });
  pi.on("session_before_compact", async (event, ctx) => void (await fire("compacting", ctx, triggerOf(event))));
  pi.on("session_compact", async (event, ctx) => {
    await fire("compacted", ctx, triggerOf(event));
    await start("compact", ctx);
  });
  pi.on("session_shutdown", async ({ reason }, ctx) => {
    if (reason !== "reload") await fire("end", ctx, { reason });
  });
}
`;

export function hookOutputs(rendering: Rendering): Output[] {
  const path = `${rendering.input.folder}/${RUNNER_EXTENSION}`;
  const { files } = installRunner(rendering, protocol, { config: path, hasNoRules: true });
  leaveOutOtherDialects(rendering);
  if (files.length === 0) return [];
  return [...files, ...hookScripts(rendering), { path, content: EXTENSION, surface: "hooks", from: [] }];
}
