import { shapes, type ValueShape } from "../render/shapes.js";

const { either, flag, keys, list, map, oneOf, text, texts, whole } = shapes;

const decision = oneOf("allow ask deny");
const rules = either(decision, map(decision));
const WITHOUT_PATTERNS = ["webfetch", "websearch", "todowrite", "question", "doom_loop"];
const permission = either(decision, {
  ...map(),
  member: (tool) => (WITHOUT_PATTERNS.includes(tool) ? decision : rules),
});

/** Keys of `opencode.json` at whose wrong value OpenCode 1.19 does not load the project. */
export const settingsShape: ValueShape = keys({
  "model small_model default_agent username shell": text,
  "instructions disabled_providers enabled_providers": texts,
  "snapshot autoshare": flag,
  "server skills enterprise experimental tool_output": map(),
  "command provider mcp": map(map()),
  "formatter lsp": either(flag, map()),
  "agent mode": map(keys({ "model prompt description": text, disable: flag, tools: map(flag), permission })),
  plugin: list(),
  share: oneOf("manual auto disabled"),
  autoupdate: either(flag, oneOf("notify")),
  subagent_depth: whole(0),
  watcher: keys({ ignore: texts }),
  compaction: keys({ "auto prune": flag }),
  tools: map(flag),
  permission,
});
