import type { Output, Relay } from "@xcaf/core";
import type { Rendering } from "../render/notes.js";
import { installRelayPlugin } from "../render/relay.js";
import type { OpenCodeMember } from "./member.js";
import { pluginOpening } from "./plugin.js";

const sessionVariableOf = ({ variable }: OpenCodeMember) => `XCAF_${variable}_SESSION`;
const reply = { textAt: "text" };

/** OpenCode's hooks are code, so these events and their payloads are the plugin's own. */
export const relayOf = (member: OpenCodeMember): Relay => ({
  script: `${member.folder}/xcaf-relay.cjs`,
  events: {
    request: { role: "request", reply },
    spawn: { role: "spawn", reply, marker: { prompt: "prompt" }, record: { parent: "parent" } },
    end: { role: "end", record: { subagent: "subagent", ends: true, message: "message" } },
  },
  firedHere: [],
  sessionField: "session",
  agentField: "agent",
  subagentField: "subagent",
  shell: {
    variable: member.variable,
    sessionVariable: sessionVariableOf(member),
    alsoSets: member.differences?.alsoSets,
  },
});

// The text goes in the system prompt. In the task's prompt it would also land in the parent's history.
const pluginOf = (
  member: OpenCodeMember,
) => `// Written by xcaf; do not edit. Sends a session's or a spawn's blueprint to ${member.label}'s agents.
import { createRequire } from "node:module";

function ask(event, payload) {
  try {
    const { answer } = createRequire(import.meta.url)("../xcaf-relay.cjs");
    return JSON.parse(answer(["${member.id}", event, "1/1"], payload) ?? "{}").text;
  } catch {
    // The relay never fails a request.
  }
}

${pluginOpening(member, "XcafRelay", "client")}
  const topSessions = new Map();
  // A subagent's text is fixed at its start, so a later switch does not change it.
  const subagentTexts = new Map();
  const parents = new Map();
  // For each subagent that is running, the last that it has said.
  const lastMessages = new Map();
  // The texts are kept in memory, so after a restart a subagent needs its text again. The pid makes it count as new.
  const idOf = (sessionID) => sessionID + process.pid;

  async function topSessionOf(id) {
    if (!topSessions.has(id)) {
      const found = await client.session.get({ path: { id } }).catch(() => undefined);
      const parent = found?.data?.parentID;
      parents.set(id, parent);
      topSessions.set(id, parent ? await topSessionOf(parent) : id);
    }
    return topSessions.get(id);
  }

  return {
    async "chat.message"({ sessionID }, { message, parts }) {
      const session = await topSessionOf(sessionID);
      if (session === sessionID) return;
      const prompt = parts.find(({ type }) => type === "text")?.text;
      const parent = idOf(parents.get(sessionID));
      const text = ask("spawn", { session, subagent: idOf(sessionID), parent, agent: message.agent, prompt });
      if (text) subagentTexts.set(sessionID, text);
      lastMessages.set(sessionID, undefined);
    },
    async "experimental.text.complete"({ sessionID }, { text }) {
      if (lastMessages.has(sessionID)) lastMessages.set(sessionID, text);
    },
    async event({ event }) {
      const id = event.properties?.sessionID;
      if (event.type !== "session.idle" || !lastMessages.has(id)) return;
      ask("end", { session: topSessions.get(id), subagent: idOf(id), message: lastMessages.get(id) });
      lastMessages.delete(id);
    },
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      if (!sessionID) return;
      const session = await topSessionOf(sessionID);
      const text = session === sessionID ? ask("request", { session }) : subagentTexts.get(sessionID);
      if (text) system.push(text);
    },
    async "shell.env"({ sessionID }, { env }) {
      if (sessionID) env.${sessionVariableOf(member)} = await topSessionOf(sessionID);
    },
  };
};
`;

export const relayOutputs = (rendering: Rendering, member: OpenCodeMember): Output[] =>
  installRelayPlugin(rendering, relayOf(member), {
    path: `${member.folder}/plugins/xcaf-relay.js`,
    content: pluginOf(member),
  });
