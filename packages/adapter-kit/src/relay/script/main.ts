import { readFileSync } from "node:fs";
import { currentData, findData, pause } from "./data.js";
import {
  afterFirstPrompt,
  afterStart,
  afterTellingParent,
  type News,
  newsForSubagent,
  unknownSession,
} from "./holdings.js";
import { pieceOf } from "./message.js";
import { passes, replyWith, valueAt } from "./payload.js";
import { openSession } from "./session.js";

const START_PATIENCE_MS = 600;

function relay([target = "", eventName = "", position = ""]: string[]): void {
  const payload: unknown = JSON.parse(readFileSync(0, "utf8"));
  const found = findData(__filename, target);
  if (!found) return;
  const { events, firedHere, sessionField, agentField, inSubagent, endsSubagent, keepsHistory, readsFiles } =
    found.data.relay;
  const event = events[eventName];
  if (!event || !firedHere.every((test) => passes(test, payload))) return;
  const { role, reply } = event;
  if (role !== "spawn" && passes(inSubagent, payload)) return;

  const [hook = 1, hooks = 1] = position.split("/").map(Number);
  const session = openSession(found.root, target, String(valueAt(payload, sessionField)));
  let before = session.read();
  const data = currentData(found.root, target, found.data);
  if (!data) {
    // The session is loading files that the data does not describe.
    if (role === "start" || (role === "prompt" && before?.unsettled)) session.forget();
    return;
  }
  // What looks like news may be a start whose hook has yet to leave its note.
  for (let waited = 0; role === "prompt" && data.relay.startRacesPrompt && waited < START_PATIENCE_MS; waited += 20) {
    if (before && afterTellingParent(before, data) === before) break;
    pause(20);
    before = session.read();
  }

  const send = (news: News) => {
    const piece = pieceOf(news, data, hook, hooks);
    if (piece && reply) process.stdout.write(replyWith(piece, reply, payload));
  };

  if (role === "spawn") {
    send(newsForSubagent(String(valueAt(payload, agentField)), before, data));
    if (hook === 1) session.logSpawn(String(valueAt(payload, agentField)), data);
    if (before?.unsettled) session.write({ ...before, unsettled: false });
    if (endsSubagent) session.markSubagent(true);
    return;
  }
  if (endsSubagent) {
    if (role === "tool" && session.hasSubagent() && !passes(endsSubagent, payload)) return;
    session.markSubagent(false);
  }
  const startsAfresh = role === "start" && !passes(keepsHistory, payload);
  let note = before ?? unknownSession;
  if (role === "start" && readsFiles && !passes(readsFiles, payload)) note = { ...unknownSession };
  else if (role === "start") note = afterStart(startsAfresh ? undefined : before, data);
  else if (role === "compact") note = { ...note, parentHolds: note.loaded ?? [] };
  else if (note.unsettled) note = role === "prompt" ? afterFirstPrompt(note, data) : { ...note, unsettled: false };
  if (reply) note = afterTellingParent(note, data);
  if (note !== before) session.write(note);
  if (role === "start" && (startsAfresh || note.loaded === null)) session.unclaimAll(hook);
  if (reply && note.delivery && session.claim(hook, note.delivery.serial)) send(note.delivery);
  if (role === "start" && hook === 1) session.pruneOthers();
}

try {
  relay(process.argv.slice(-3));
} catch {
  // A hook that fails can block the agent's tool call, and the relay must never do that.
}
