// An answer, in the JSON that a runtime obeys.
import { isGuardEvent } from "../format/data.js";
import type { ReplyKind, RunnerEvent } from "../format/protocol.js";
import { isObject, type JsonObject } from "../format/values.js";
import { type HookAnswer, joinAnswers } from "./answer.js";

export const CANNOT_UPDATE = "A hook changed this call's input, which cannot be done here, so the call is refused.";

/** A reply's template, with `value` in place of `$text` or `$input`. */
export function filled(template: unknown, value: unknown): unknown {
  if (template === "$text" || template === "$input") return value;
  if (Array.isArray(template)) return template.map((item) => filled(item, value));
  if (!isObject(template)) return template;
  return Object.fromEntries(Object.entries(template).map(([key, inner]) => [key, filled(inner, value)]));
}

function merged(base: unknown, later: unknown): unknown {
  if (!isObject(base) || !isObject(later)) return later;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(later).map(([key, inner]) => [key, merged(base[key], inner)])),
  };
}

/** What a runtime cannot do to a call becomes a refusal, since to let it through would be a weaker guard. */
function guardAnswer(answer: HookAnswer, { replies = {} }: RunnerEvent): HookAnswer {
  const { ask, allow, update, stop, context, notice } = answer;
  const block =
    answer.block ??
    stop ??
    (ask && !replies.ask ? `${ask}\nThis needs the user's approval, which a hook cannot ask for here.` : undefined) ??
    (update && !replies.update ? CANNOT_UPDATE : undefined);
  return block ? { block, stop, notice } : { update, ask, allow: ask ? undefined : allow, context, notice };
}

function obeyable(answer: HookAnswer, event: RunnerEvent): HookAnswer {
  if (isGuardEvent(event.event)) return guardAnswer(answer, event);
  const { block, stop, context, notice, result } = answer;
  // The tool has run, so a block can only tell the model.
  if (event.event.startsWith("PostToolUse"))
    return joinAnswers([{ stop, context, notice, result }, { context: block }]);
  // At the end of a turn, a block means to go on, and `stop` overrules it.
  if (event.event.endsWith("Stop")) return stop ? { notice: stop } : { block, notice };
  const refusal = block ?? stop;
  if (refusal && event.replies?.block) return { block: refusal, notice };
  return joinAnswers([{ context, notice }, { notice: refusal }]);
}

export interface RunnerReply {
  json?: JsonObject;
  /** For stderr. */
  notice?: string;
}

export function replyOf(answer: HookAnswer, event: RunnerEvent): RunnerReply {
  const { replies = {} } = event;
  let said = obeyable(answer, event);
  // Where a hook cannot tell the user, the model is told.
  if (!replies.notice) said = joinAnswers([said, { context: said.notice }]);
  const order = ["notice", "context", "result", "update", "allow", "ask", "block", "stop"] satisfies ReplyKind[];
  const parts = order.flatMap((kind) => (said[kind] && replies[kind] ? [filled(replies[kind], said[kind])] : []));
  return { json: parts.reduce(merged, replies.pass) as JsonObject | undefined, notice: said.notice };
}
