import { installRelayPlugin, type Output, type Relay, type Rendering } from "@xcaf/adapter-kit";

/** Pi's hooks are code, so these events and their payloads are the extension's own. */
export const relay: Relay = {
  script: ".pi/xcaf-relay.cjs",
  events: { start: { role: "start" }, request: { role: "request", reply: { textAt: "text" } } },
  firedHere: [],
  sessionField: "session",
  agentField: "agent",
  shell: { variable: "PI_SESSION_ID", sessionVariable: "PI_SESSION_ID" },
};

// The text leads each request and is never stored, so no compaction, fork or move in the session's tree loses it or
// doubles it. It stays out of the system prompt, which any other extension may replace.
const EXTENSION = `// Written by xcaf; do not edit. Sends a session's blueprint to Pi's agent.
import { createRequire } from "node:module";

function ask(event, { sessionManager }) {
  try {
    const { answer } = createRequire(import.meta.url)("../xcaf-relay.cjs");
    return JSON.parse(answer(["pi", event, "1/1"], { session: sessionManager.getSessionId() }) ?? "{}").text;
  } catch {
    // The relay never fails a request.
  }
}

export default function (pi) {
  pi.on("session_start", (_event, ctx) => void ask("start", ctx));
  pi.on("context", ({ messages }, ctx) => {
    const content = ask("request", ctx);
    const relayed = { role: "custom", customType: "xcaf-relay", content, display: false, timestamp: 0 };
    return content ? { messages: [relayed, ...messages] } : undefined;
  });
}
`;

export const relayOutputs = (rendering: Rendering): Output[] =>
  installRelayPlugin(rendering, relay, { path: ".pi/extensions/xcaf-relay.js", content: EXTENSION });
