// Cursor cannot be run without an account, so these read files the way that it is known to: line by line, not as YAML.

function split(text) {
  const end = text.indexOf("---", 3);
  return text.startsWith("---") && end !== -1
    ? { lines: text.slice(3, end).split("\n"), body: text.slice(end + 3).trim() }
    : undefined;
}

const unquoted = (value) => value.replace(/^(["'])(.*)\1$/, "$2");
const pairOf = (line) => /^([\w-]+):\s*(.*)$/.exec(line)?.slice(1) ?? [];

/** Undefined for a rule that is dropped. */
export function readRule(text) {
  const parts = split(text);
  if (!parts) return undefined;
  const rule = { globs: [], body: parts.body };
  let lastKey = "";
  for (const line of parts.lines) {
    const [key, value] = pairOf(line);
    const item = /^\s+- (.*)$/.exec(line)?.[1];
    lastKey = key ?? lastKey;
    if (item && lastKey === "globs") rule.globs.push(unquoted(item));
    if (key === "alwaysApply") rule.always = value === "true";
    if (key === "description") rule.description = unquoted(value);
    if (key === "globs" && value) rule.globs = unquoted(value.replace(/ #.*/, "")).split(/,\s*(?![^{]*\})/);
  }
  const { always, globs, description, body } = rule;
  const mode = always ? "always" : globs.length > 0 ? "by file" : description ? "by description" : "manual";
  return { mode, globs, description, body };
}

/** Undefined for an agent that is dropped. No quotes are removed. */
export function readAgent(text) {
  const parts = split(text);
  if (!parts?.body) return undefined;
  const { name, description, readonly } = Object.fromEntries(parts.lines.map(pairOf).filter(([key]) => key));
  return { name, description, readonly: readonly === "true", body: parts.body };
}

const EVENTS =
  `sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse postToolUseFailure beforeShellExecution
  afterShellExecution beforeMCPExecution afterMCPExecution beforeReadFile afterFileEdit subagentStart subagentStop stop
  preCompact afterAgentResponse afterAgentThought beforeTabFileRead afterTabFileEdit workspaceOpen`.split(/\s+/);

/** Throws where the whole file is rejected. Comments are stripped with no regard to strings. */
export function readHooks(text) {
  const { version, hooks } = JSON.parse(text.replace(/\/\*[\s\S]*?\*\//g, "").replace(/\/\/.*/g, ""));
  if (version !== 1) throw new Error("no version");
  for (const [event, handlers] of Object.entries(hooks)) {
    if (!EVENTS.includes(event)) throw new Error(`unknown event ${event}`);
    for (const { command, matcher = "", timeout = 60 } of handlers) {
      if (!command || timeout <= 0 || !new RegExp(matcher)) throw new Error("bad handler");
    }
  }
  return hooks;
}
