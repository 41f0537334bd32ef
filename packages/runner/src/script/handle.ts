// Decides which hooks and denials apply to one event, and joins their answers.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  DEFAULT_TIMEOUT_SECONDS,
  isGuardEvent,
  isToolEvent,
  type RunnerData,
  type RunnerHook,
  secondsFor,
} from "../format/data.js";
import type { RunnerEvent } from "../format/protocol.js";
import { fieldAt, type JsonObject, objectIn, textOf } from "../format/values.js";
import { conditionHolds } from "../match/condition.js";
import { matcherTakes } from "../match/matcher.js";
import type { PatternRoots } from "../match/paths.js";
import { answerOf, type HookAnswer, joinAnswers } from "../translate/answer.js";
import { callsOf, type TranslatedCall } from "../translate/calls.js";
import { MATCHED_KEYS, payloadForCall } from "../translate/payload.js";
import { CANNOT_UPDATE } from "../translate/reply.js";
import { denialOf, questionOf, realPathOf, withoutDeniedHits } from "./denials.js";
import { runHook } from "./run-hook.js";

export interface FiredEvent {
  data: RunnerData;
  event: RunnerEvent;
  /** With Claude Code's keys. */
  payload: JsonObject;
  /** The output root. */
  root: string;
  roots: PatternRoots;
  cwd: string;
}

interface Job {
  hook: RunnerHook;
  payload: JsonObject;
}

const NEEDS_FILE = ["Read", "Edit", "Write"];

/** Whether the runtime finds this hook in Claude Code's settings, and so has run it already. */
function runsAsOriginal({ original }: RunnerHook, { event, roots }: FiredEvent): boolean {
  if (!original || !event.runsOriginals || !process.env[event.runsOriginals.ifVariable]) return false;
  const settings = join(roots.project, event.runsOriginals.file);
  if (!existsSync(settings)) return false;
  const groups = fieldAt(objectIn(readFileSync(settings, "utf8")), `hooks.${event.event}`) ?? [];
  return JSON.stringify(groups).includes(`"command":${JSON.stringify(original)}`);
}

/** The jobs run side by side, and a command that several hooks share runs once, as in Claude Code. */
async function runJobs(jobs: Job[], { root, roots }: FiredEvent, deadline: number): Promise<HookAnswer> {
  const distinct = jobs.filter(
    ({ hook }, index) => jobs.findIndex((other) => other.hook.command === hook.command) === index,
  );
  const answers = distinct.map(async ({ hook, payload }) => {
    const seconds = Math.min(hook.timeout ?? DEFAULT_TIMEOUT_SECONDS, Math.max(0, deadline - Date.now()) / 1000);
    return answerOf(await runHook(hook, { payload, root, project: roots.project, seconds }), hook);
  });
  return joinAnswers(await Promise.all(answers));
}

function jobsFor(call: TranslatedCall, hooks: RunnerHook[], { payload, roots }: FiredEvent): Job[] {
  // The project's folder is known by its real path, and a call may reach it through a link.
  const path = textOf(call.input.file_path);
  const inputs = path ? [call.input, { ...call.input, file_path: realPathOf(path) }] : [call.input];
  return hooks.flatMap((hook) => {
    const holds = (name: string) => inputs.some((input) => !hook.if || conditionHolds(hook.if, name, input, roots));
    const name = call.names.find((each) => matcherTakes(hook.matcher, each) && holds(each));
    return name ? [{ hook, payload: payloadForCall(payload, name, call) }] : [];
  });
}

function refusalOf(call: TranslatedCall, hooks: RunnerHook[], fired: FiredEvent): string | undefined {
  const denials = fired.event.event === "PreToolUse" ? fired.data.denials : [];
  const isGuarded = denials.length > 0 || jobsFor(call, hooks, fired).length > 0;
  if (isGuarded && NEEDS_FILE.includes(call.names[0] ?? "") && !textOf(call.input.file_path))
    throw new Error(`its call of ${fired.payload.tool_name} names no file`);
  return denials.length > 0 ? denialOf(call, denials, fired.roots) : undefined;
}

function withRuntimesInput(answer: HookAnswer, call: TranslatedCall, fired: FiredEvent): HookAnswer {
  const { update } = answer;
  if (!update || !isGuardEvent(fired.event.event)) return answer;
  const block = call.toRuntime ? refusalOf({ ...call, input: update }, [], fired) : CANNOT_UPDATE;
  return joinAnswers([{ ...answer, update: call.toRuntime?.(update) }, { block }]);
}

async function answerCalls(hooks: RunnerHook[], fired: FiredEvent, deadline: number): Promise<HookAnswer> {
  const { data, event, payload, roots, cwd } = fired;
  if (event.skipsTools && `${payload.tool_name}`.startsWith(event.skipsTools)) return {};
  const isGuard = isGuardEvent(event.event);
  const calls = callsOf(payload, cwd, data).filter(({ isRemoved }) => isGuard || !isRemoved);
  const [block] = isGuard ? calls.flatMap((call) => refusalOf(call, hooks, fired) ?? []) : [];
  if (block) return { block };

  // One file at a time, since a script that was written for one file may not expect a second copy of itself.
  const answers: HookAnswer[] = [];
  for (const call of calls) {
    answers.push(withRuntimesInput(await runJobs(jobsFor(call, hooks, fired), fired, deadline), call, fired));
    if (isGuard && answers.at(-1)?.block) break;
  }
  const response = data.denials.length > 0 && textOf(payload.tool_response);
  const result = response ? withoutDeniedHits(response, calls, data.denials, roots, cwd) : undefined;
  const { asks } = data;
  const questions = asks && event.event === "PreToolUse" ? calls.map((call) => questionOf(call, asks, roots)) : [];
  const joined = joinAnswers([...answers, ...questions.map((ask) => ({ ask })), { result }]);
  // An approval of one file says nothing of the others.
  return answers.every(({ allow }) => allow) ? joined : { ...joined, allow: undefined };
}

export function handle(fired: FiredEvent): Promise<HookAnswer> {
  const { data, event, payload } = fired;
  const hooks = data.hooks.filter((hook) => hook.event === event.event && !runsAsOriginal(hook, fired));
  const deadline = Date.now() + secondsFor(hooks) * 1000;
  if (isToolEvent(event.event)) return answerCalls(hooks, fired, deadline);
  const subject = textOf(payload[MATCHED_KEYS[event.event] ?? ""]);
  // Claude Code never runs a hook that has an `if` at an event with no tool.
  const matching = hooks.filter((hook) => !hook.if && (!subject || matcherTakes(hook.matcher, subject)));
  const jobs = matching.map((hook) => ({ hook, payload }));
  return runJobs(jobs, fired, deadline);
}
