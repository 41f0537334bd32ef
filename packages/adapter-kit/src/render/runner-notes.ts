// What the runner cannot do for a hook on one runtime.
import {
  isGuardEvent,
  isToolEvent,
  matcherTakes,
  namesInMatcher,
  type ReplyKind,
  type RunnerEvent,
  type RunnerProtocol,
  type RunnerTool,
} from "@xcaf/runner/internal";
import { changed, type ListedHook, leftOut, mentions, REFUSES, TURN_EVENTS, typeOf, weakened } from "./hook-list.js";

interface AnswerCheck {
  kind: ReplyKind;
  /** Where Claude Code obeys it. */
  events: RegExp;
  /** How a script that gives it reads. */
  text: RegExp;
  instead: string;
}

const CHANGES_INPUT = /updatedInput/;

const ANSWERS: AnswerCheck[] = [
  { kind: "block", events: TURN_EVENTS, text: REFUSES, instead: "cannot block there." },
  { kind: "ask", events: /^PreToolUse$/, text: /["']ask\\?["']/, instead: "cannot ask there, so `ask` denies." },
  {
    kind: "allow",
    events: /^PreToolUse$/,
    text: /(?:permissionDecision|decision)\W{1,8}(?:allow|approve)/,
    instead: "cannot approve a call there, so the usual prompts still come.",
  },
  {
    kind: "update",
    events: /^(PreToolUse|PermissionRequest)$/,
    text: CHANGES_INPUT,
    instead: "cannot change a call's input there, so such a call is denied.",
  },
  {
    kind: "context",
    events: /^(PreToolUse|SubagentStart)$/,
    text: /additionalContext/,
    instead: "cannot add text for the model there.",
  },
  {
    kind: "context",
    events: /^PostToolUse/,
    text: new RegExp(`additionalContext|${REFUSES.source}`, "i"),
    instead: "cannot add text for the model there.",
  },
  {
    kind: "context",
    events: /^(SessionStart|UserPromptSubmit)$/,
    text: /additionalContext|\b(?:echo|cat|print|printf|console\.log|stdout)\b/,
    instead: "cannot add text for the model there.",
  },
  {
    kind: "stop",
    events: /^(Pre|Post)ToolUse/,
    text: /continue\W{1,6}false/i,
    instead: "cannot end the turn there.",
  },
];

function checkAnswers(hook: ListedHook, { replies = {}, caveats = {} }: RunnerEvent): void {
  if (caveats.always) changed(hook, `runs otherwise. ${caveats.always}`);
  for (const { kind, events, text, instead } of ANSWERS) {
    const what = replies[kind] ? caveats[kind] && `blocks otherwise. ${caveats[kind]}` : instead;
    if (what && events.test(hook.event) && mentions(hook, text)) (kind === "block" ? weakened : changed)(hook, what);
  }
}

const firesFor = ({ matcher = "", handler }: ListedHook, tool: string) =>
  matcherTakes(matcher, tool) && (handler.if ?? tool).startsWith(tool);

/** Claude Code's names for the calls that the runner splits a call of this tool into. None if it stays whole. */
function namesOfParts({ name, each, takesPatch }: RunnerTool): string | string[] {
  if (takesPatch) return ["Edit", "Write"];
  return each ? name : [];
}

/** The runner splits a patch or a list of edits into several calls, and cannot put changed ones back together. */
function checkChangedEdits(hook: ListedHook, { tools }: RunnerProtocol, { replies }: RunnerEvent): void {
  if (!replies?.update || !mentions(hook, CHANGES_INPUT)) return;
  const partNames = Object.values(tools).flatMap(namesOfParts);
  if (partNames.some((name) => firesFor(hook, name)))
    changed(hook, "cannot change an edit that comes as a patch or a list there, so such a call is denied.");
}

function checkTools(hook: ListedHook, { tools, mcp = [], readsByShell }: RunnerProtocol, events: RunnerEvent[]) {
  const { matcher = "", handler } = hook;
  if (`${matcher} ${handler.if}`.includes("__")) {
    const showsServer = mcp.some(({ separator }) => separator) || events.some(({ fields }) => fields?.mcp_server);
    if (mcp.length === 0) return weakened(hook, "never fires for an MCP tool, since no name is documented for one.");
    if (!showsServer && /mcp__\w/.test(matcher))
      changed(hook, "fires for every server, which its input does not name.");
    return;
  }
  if (readsByShell && firesFor(hook, "Read") && !firesFor(hook, "Bash"))
    return weakened(hook, "does not see a file being read, since it reads through its shell.");
  const known = Object.values(tools).flatMap(({ name }) => name);
  if (namesInMatcher(matcher) && !known.some((name) => matcherTakes(matcher, name)))
    changed(hook, "never fires, since it has no such tool.");
}

/** Whether the runner can run a hook at all. Whatever is lost gets a note. */
export function checkForRunner(hook: ListedHook, protocol: RunnerProtocol): boolean {
  const events = protocol.events.filter(({ event }) => event === hook.event);
  const [first] = events;
  if (!first) return leftOut(hook, "It has no such event.") ?? false;
  if (typeOf(hook.handler) !== "command" || !hook.handler.command)
    return leftOut(hook, "Only a hook that runs a command is translated.") ?? false;
  if (isToolEvent(hook.event)) checkTools(hook, protocol, events);
  // Claude Code does not wait for such a hook either.
  if (hook.handler.async) return true;
  if (isGuardEvent(hook.event) && !first.replies?.block) weakened(hook, "cannot block there.");
  checkAnswers(hook, first);
  checkChangedEdits(hook, protocol, first);
  return true;
}
