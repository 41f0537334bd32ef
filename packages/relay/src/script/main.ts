// The hook: `xcaf-relay.cjs <target> <event> <hook>/<hooks>`, with the runtime's payload on stdin.
// It only reads and writes. `step` makes the decisions.
import { readFileSync } from "node:fs";
import { readEvent, replyJson } from "../delivery/event.js";
import { pieceOf } from "../delivery/message.js";
import { mayPrecedeStart, step } from "../delivery/step.js";
import { spawnLogEntry } from "../format/spawn-log.js";
import { currentData, findData } from "./checkout.js";
import { openSession } from "./session-store.js";
import { pause } from "./system.js";

const START_PATIENCE_MS = 600;
const POLL_MS = 20;

function runHook([target = "", eventName = "", position = ""]: string[]): void {
  const [hook = 1, hooks = 1] = position.split("/").map(Number);
  const payload: unknown = JSON.parse(readFileSync(0, "utf8"));
  const found = findData(__filename, target);
  const event = found && readEvent(found.data.relay, eventName, payload, process.env);
  if (!event) return;

  const store = openSession(found.root, target, event.sessionId);
  let before = store.read();
  const data = currentData(found.root, target, found.data);
  for (let waited = 0; data && waited < START_PATIENCE_MS && mayPrecedeStart(before, event, data); waited += POLL_MS) {
    pause(POLL_MS);
    before = store.read();
  }

  const { session, reply, restartsSerials } = step(before, event, data);
  if (!session) store.forget();
  if (!session || !data) return;
  const send = () => {
    const piece = reply && pieceOf(reply, data, hook, hooks);
    if (piece && event.reply) process.stdout.write(replyJson(piece, event.reply, payload));
  };

  // A subagent is answered before any write, so that it gets its text even in a read-only checkout.
  if (event.role === "spawn") send();
  store.save(before, session);
  if (restartsSerials) store.clearSent(hook);
  if (reply?.serial !== undefined && store.markSent(hook, reply.serial)) send();

  // What is done once for each event is left to its first hook.
  if (hook === 1 && event.role === "start") store.removeOldSessions();
  if (hook === 1 && event.role === "spawn") {
    const { sessionId, agent } = event;
    store.logSpawn(spawnLogEntry({ at: new Date().toISOString(), target, sessionId, agent }, data));
  }
}

try {
  runHook(process.argv.slice(-3));
} catch {
  // A hook that fails can block the agent's tool call, and the relay must never do that.
}
