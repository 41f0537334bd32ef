// The runner's script. It reads its data at each call, so a changed hook reaches a session that has locked its config.
import { readFileSync, writeFileSync, writeSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { isGuardEvent, RUNNER_DATA, type RunnerData } from "../format/data.js";
import type { RunnerEvent } from "../format/protocol.js";
import { isObject, type JsonObject, objectIn, textOf } from "../format/values.js";
import { failureAnswer, type HookAnswer } from "../translate/answer.js";
import { eventOf, payloadOf } from "../translate/payload.js";
import { type RunnerReply, replyOf } from "../translate/reply.js";
import { realPathOf } from "./denials.js";
import { handle } from "./handle.js";

function readData(): RunnerData {
  const data: RunnerData = JSON.parse(readFileSync(join(__dirname, basename(RUNNER_DATA)), "utf8"));
  if (data.version !== 1) throw new Error(`${RUNNER_DATA} is from another version of xcaf`);
  return data;
}

function answerEvent(data: RunnerData, event: RunnerEvent, sent: JsonObject): Promise<HookAnswer> {
  const { protocol, isGlobal } = data;
  const root = resolve(__dirname, data.root);
  const payload = payloadOf(sent, event, protocol);
  const cwd = resolve(textOf(payload.cwd) ?? (isGlobal ? process.cwd() : root));
  const ofSession = process.env[protocol.projectVariable ?? ""] || textOf(payload.project_dir) || cwd;
  const roots = { project: isGlobal ? realPathOf(resolve(ofSession)) : root, home: realPathOf(homedir()) };
  return handle({ data, event, payload: { ...payload, cwd }, root, roots, cwd });
}

async function reply(data: RunnerData, on: string, sent: unknown): Promise<RunnerReply> {
  const event = isObject(sent)
    ? eventOf(data.protocol, on, sent)
    : data.protocol.events.find((each) => each.on === on && (isGuardEvent(each.event) || !each.when));
  if (!event) return {};
  try {
    if (!isObject(sent)) throw new Error("the runtime's input is not a JSON object");
    return replyOf(await answerEvent(data, event, sent), event);
  } catch (error) {
    return replyOf(
      failureAnswer(isGuardEvent(event.event), `the ${event.event} hooks`, (error as Error).message),
      event,
    );
  }
}

/** For a runtime whose hooks are code. `on` is its name for the event. It rejects if the data cannot be read. */
export const answer = async (on: string, payload: unknown): Promise<JsonObject> =>
  (await reply(readData(), on, payload)).json ?? {};

/** By descriptor, since `process.stdout` takes some milliseconds to load. It is needed only to wait at a full pipe. */
function print(text: string): void {
  let rest = Buffer.from(text);
  try {
    while (rest.length > 0) rest = rest.subarray(writeSync(1, rest));
  } catch {
    process.stdout.write(rest);
  }
}

/** Answers as a command, with the payload on stdin. It rejects if the data cannot be read. */
export async function main(on = process.argv.at(-1) ?? ""): Promise<void> {
  const data = readData();
  // PowerShell may put a byte order mark first, which the decoder drops.
  const { json, notice } = await reply(data, on, objectIn(new TextDecoder().decode(readFileSync(0))));
  if (notice) writeFileSync(2, `${notice}\n`);
  if (json) print(JSON.stringify(json));
  // With no other way to show it, a runtime still reports a hook that has failed. A guard would block by that.
  else if (notice && !data.protocol.events.some((each) => each.on === on && isGuardEvent(each.event)))
    process.exitCode = 1;
}

if (require.main === module) void main();
