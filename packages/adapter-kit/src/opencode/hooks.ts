import type { Adapter, Output } from "@xcaf/core";
import { hookScripts } from "../render/hooks.js";
import type { Rendering } from "../render/notes.js";
import { installRunner, leaveOutOtherDialects } from "../render/runner.js";
import type { OpenCodeMember } from "./member.js";
import { pluginOpening } from "./plugin.js";
import { protocolOf } from "./runner.js";

export const hookSupport: Adapter["supports"] = {
  hooks: { level: "emulated", why: "A plugin runs the hooks whose dialect is claude." },
};

/** From the runtime's folder. */
export const RUNNER_PLUGIN = "plugins/xcaf-runner.js";

const pluginOf = (
  member: OpenCodeMember,
) => `// Written by xcaf; do not edit. Runs the project's hooks, which are in ../xcaf-runner/hooks.json.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";

${pluginOpening(member, "XcafRunner", "client, directory")}
  const subagents = new Set();
  const sentBack = new Set();
  // By session and by call: text that the model is yet to get.
  const startTexts = new Map();
  const callTexts = new Map();
  let stopping;

  async function fire(on, session_id, payload) {
    let reply = {};
    try {
      const { answer } = createRequire(import.meta.url)("../xcaf-runner/run.cjs");
      reply = await answer(on, { session_id, cwd: directory, ...payload });
    } catch (error) {
      // With this file gone too, an apply has taken the hooks out.
      if (!existsSync(new URL(import.meta.url))) return {};
      const message = \`xcaf could not start its hook runner (\${error.message}). Run xcaf apply.\`;
      reply = on === "before" ? { block: message } : { notice: message };
    }
    if (reply.notice) client.tui.showToast({ body: { message: reply.notice, variant: "warning" } }).catch(() => {});
    return reply;
  }

  async function stop(id) {
    const { block } = await fire("idle", id, { stop_hook_active: sentBack.delete(id) });
    if (!block) return;
    sentBack.add(id);
    await client.session.promptAsync({ path: { id }, body: { parts: [{ type: "text", text: block }] } });
  }

  return {
    async "tool.execute.before"({ tool, sessionID, callID }, { args }) {
      const call = { tool_name: tool, tool_input: args, tool_use_id: callID };
      const { block, input, context } = await fire("before", sessionID, call);
      if (block) throw new Error(block);
      if (context) callTexts.set(callID, context);
      if (!input) return;
      // ${member.label} goes on with this very object.
      for (const key of Object.keys(args)) delete args[key];
      Object.assign(args, input);
    },
    async "tool.execute.after"({ tool, sessionID, callID, args }, result) {
      const call = { tool_name: tool, tool_input: args, tool_use_id: callID, tool_response: result?.output ?? result };
      const { context, output } = await fire("after", sessionID, call);
      if (output) result.output = output;
      const text = [callTexts.get(callID), context].filter(Boolean).join("\\n");
      callTexts.delete(callID);
      if (text && Array.isArray(result?.content)) result.content.push({ type: "text", text });
      else if (text && result) result.output += \`\\n\\n\${text}\`;
    },
    async "chat.message"({ sessionID }, { parts }) {
      const session = await client.session.get({ path: { id: sessionID } }).catch(() => undefined);
      if (session?.data?.parentID) subagents.add(sessionID);
      if (subagents.has(sessionID) || sentBack.has(sessionID)) return;
      if (!startTexts.has(sessionID))
        startTexts.set(sessionID, (await fire("start", sessionID, { source: "startup" })).context);
      const part = parts.find(({ type }) => type === "text");
      const { block, context } = await fire("prompt", sessionID, { prompt: part?.text ?? "" });
      if (block) throw new Error(block);
      if (context && part) parts.push({ ...part, id: \`\${part.id}x\`, text: context, synthetic: true });
    },
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      if (startTexts.get(sessionID)) system.push(startTexts.get(sessionID));
    },
    async "experimental.session.compacting"({ sessionID }) {
      await fire("compacting", sessionID, {});
    },
    async event({ event: { type, properties } }) {
      if (type === "session.idle" && !subagents.has(properties.sessionID))
        stopping = stop(properties.sessionID).catch(() => {});
    },
    async dispose() {
      await stopping;
    },
  };
};
`;

export function hookOutputs(rendering: Rendering, member: OpenCodeMember): Output[] {
  const path = `${rendering.input.folder}/${RUNNER_PLUGIN}`;
  const { files } = installRunner(rendering, protocolOf(member), {
    config: path,
    hasPathRules: true,
    missesPaths: true,
    missesCommands: true,
  });
  leaveOutOtherDialects(rendering);
  if (files.length === 0) return [];
  return [...files, ...hookScripts(rendering), { path, content: pluginOf(member), surface: "hooks", from: [] }];
}
