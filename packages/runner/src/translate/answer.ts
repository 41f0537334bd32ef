// What a script's exit code and output mean in Claude Code.
import type { RunnerHook } from "../format/data.js";
import { isObject, type JsonObject, objectIn, textOf } from "../format/values.js";

export type ScriptOutcome =
  { kind: "exited"; code: number; stdout: string; stderr: string } | { kind: "could-not-run"; why: string };

/** Each text is a reason, or what is to be shown. */
export interface HookAnswer {
  block?: string;
  ask?: string;
  allow?: string;
  stop?: string;
  context?: string;
  notice?: string;
  result?: string;
  update?: JsonObject;
}

const DECISIONS: Record<string, "block" | "ask" | "allow" | undefined> = {
  deny: "block",
  block: "block",
  ask: "ask",
  allow: "allow",
  approve: "allow",
};

const TAKES_PLAIN_TEXT = ["SessionStart", "UserPromptSubmit"];

/** A guard that cannot run refuses the call. Any other hook only says so. */
export function failureAnswer(isGuard: boolean, what: string, why: string): HookAnswer {
  const message = `xcaf could not run ${what}: ${why}.`;
  return isGuard ? { block: `${message} This is refused until that is mended.` } : { notice: message };
}

function jsonAnswer(json: JsonObject, label: string): HookAnswer {
  const specific: JsonObject = Object(json.hookSpecificOutput);
  const request: JsonObject = Object(specific.decision);
  const decision = DECISIONS[`${specific.permissionDecision ?? request.behavior ?? json.decision}`];
  const reason = textOf(specific.permissionDecisionReason) ?? textOf(request.message) ?? textOf(json.reason);
  const update = specific.updatedInput ?? request.updatedInput;
  return {
    ...(decision && { [decision]: reason ?? `Decided by ${label}.` }),
    stop: json.continue === false ? (textOf(json.stopReason) ?? `Stopped by ${label}.`) : undefined,
    context: textOf(specific.additionalContext),
    notice: textOf(json.systemMessage),
    update: isObject(update) ? update : undefined,
  };
}

export function answerOf(outcome: ScriptOutcome, { event, label, isGuard = false }: RunnerHook): HookAnswer {
  if (outcome.kind === "could-not-run") return failureAnswer(isGuard, label, outcome.why);
  const { code, stdout, stderr } = outcome;
  if (code === 2) return { block: stderr.trim() || `Blocked by ${label}.` };
  if (code !== 0) return { notice: `Exit code ${code} from ${label}. ${stderr.trim()}`.trim() };
  const json = objectIn(stdout.trim());
  if (json) return jsonAnswer(json, label);
  return TAKES_PLAIN_TEXT.includes(event) ? { context: textOf(stdout.trim()) } : {};
}

/** Texts add up, and the last change of the input wins. */
export function joinAnswers(answers: HookAnswer[]): HookAnswer {
  const all = (key: Exclude<keyof HookAnswer, "update">) =>
    textOf([...new Set(answers.flatMap((answer) => answer[key] ?? []))].join("\n"));
  return {
    block: all("block"),
    ask: all("ask"),
    allow: all("allow"),
    stop: all("stop"),
    context: all("context"),
    notice: all("notice"),
    result: answers.findLast(({ result }) => result !== undefined)?.result,
    update: answers.findLast(({ update }) => update)?.update,
  };
}
