// The relay's script. It only reads and writes: `../delivery` makes the decisions.
import { readFileSync } from "node:fs";
import { isSpawn, readEvent, replyJson, valueAt } from "../delivery/event.js";
import type { Relay } from "../format/relay.js";
import { findRoot, ignoreOwnFolder } from "./checkout.js";
import { openHook } from "./hook.js";
import { answerParent } from "./parent.js";
import { sessionAbove } from "./pending-spawns.js";
import { takeWaitingText } from "./placeholder.js";
import { answerSpawn } from "./spawn.js";
import { logUpdate } from "./spawn-record.js";
import { attempt, print, readText } from "./system.js";

function withTranscript(payload: unknown, field: string | undefined): unknown {
  const text = field && readText(String(valueAt(payload, field.split("."))));
  return text ? { ...Object(payload), transcript: attempt(() => JSON.parse(text.split("\n", 1)[0] ?? "")) } : payload;
}

function answerOrThrow(relay: Relay, [target = "", eventName = "", position = ""]: string[], sent: unknown) {
  const root = findRoot(__filename, relay);
  const declared = relay.events[eventName];
  if (!root || !declared) return undefined;
  const payload = withTranscript(sent, declared.transcriptField);
  const { lateReply } = declared;
  const waiting = lateReply && takeWaitingText(relay, root, target, payload);
  if (waiting) return replyJson(waiting, lateReply, sent);
  const event = readEvent(relay, eventName, payload, process.env);
  const [number = 1, hooks = 1] = position.split("/").map(Number);
  if (number === 1 && !(event && isSpawn(event))) attempt(() => logUpdate(relay, root, target, declared, payload));
  if (!event) return undefined;
  attempt(() => ignoreOwnFolder(root));

  const slot = { hook: number, hooks, chars: relay.cap?.chars };
  const sessionId = relay.parentField ? sessionAbove(root, target, event.sessionId) : event.sessionId;
  const hook = openHook({ relay, root, target, sessionId, slot, declared, payload });
  const { text, shape } = isSpawn(event)
    ? answerSpawn(hook, event)
    : { text: answerParent(hook, event), shape: event.reply };
  return text && shape ? replyJson(text, shape, sent) : undefined;
}

/**
 * The JSON with which to answer one event, if any. `args` are `<target> <event> <hook>/<hooks>`. It never throws, since
 * a hook that fails can block the agent's tool call.
 */
export const answer = (relay: Relay, args: string[], payload: unknown): string | undefined =>
  attempt(() => answerOrThrow(relay, args, payload));

/** Answers as a command: the arguments are the process's, and the payload is on stdin. */
export function runHook(relay: Relay): void {
  const payload: unknown = attempt(() => JSON.parse(readFileSync(0, "utf8")));
  const reply = answer(relay, process.argv.slice(-3), payload);
  if (reply) print(reply);
}
