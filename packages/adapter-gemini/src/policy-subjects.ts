import {
  commandPattern,
  domainOf,
  isPathDenial,
  namesTool,
  type PermissionRule,
  type RenderInput,
  serverOf,
  skillPattern,
} from "@xcaf/adapter-kit";
import { tools } from "./tools.js";

/** The keys of a policy rule that say which calls it is about. */
interface Subject {
  toolName: string | string[];
  mcpName?: string;
  commandPrefix?: string;
  commandRegex?: string;
  argsPattern?: string;
}

/** Gemini CLI's tools for a rule with no pattern. `MultiEdit` is not among them: `replace` would cover far more. */
const { MultiEdit: _, ...grantable } = tools.names;
const WHOLE_TOOLS: Record<string, string[]> = {
  ...grantable,
  Agent: ["invoke_agent"],
  Task: ["invoke_agent"],
  AskUserQuestion: ["ask_user"],
  EnterPlanMode: ["enter_plan_mode"],
  ExitPlanMode: ["exit_plan_mode"],
};

const BUILT_IN_AGENTS = new Map([
  ["Explore", "codebase_investigator"],
  ["general-purpose", "generalist"],
]);

// A pattern is matched against the call's arguments as JSON, in which a NUL encloses each argument. Gemini CLI
// skips a rule in which a group is repeated or optional, so an optional group has an empty alternative.
const ANY_TEXT = "[^\\x00]*";
const literal = (text: string) =>
  JSON.stringify(text)
    .slice(1, -1)
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const argument = (name: string, value: string) => `"${name}":"${value}"`;

// Claude Code looks past variables, wrappers and a folder when it applies a restriction, and Gemini CLI does not.
const WRAPPER = "(?:\\w+=[^ ]* |env |nohup |time |nice |xargs |timeout [^ ]+ |)";
const LEAD_IN = `${WRAPPER}${WRAPPER}(?:[^ ]*/|)`;

function commands({ decision }: PermissionRule, pattern: string): Subject[] {
  const toolName = "run_shell_command";
  const { texts, takesArguments } = commandPattern(pattern);
  const command = texts.map(literal).join(ANY_TEXT) + (takesArguments ? '[ "]' : '"');
  const plain = takesArguments ? { toolName, commandPrefix: texts[0] } : { toolName, commandRegex: command };
  return decision === "allow" ? [plain] : [plain, { toolName, commandRegex: LEAD_IN + command }];
}

function serverTools(rule: PermissionRule, input: RenderInput): Subject[] {
  const { server = "", tool = "*" } = rule.mcp ?? {};
  if (server === "*" && tool === "*" && rule.decision !== "allow") return [{ mcpName: "*", toolName: "*" }];
  if (rule.pattern || server.includes("*") || (tool !== "*" && tool.includes("*"))) return rule.missed() ?? [];
  const mcpName = serverOf(server, input);
  const respelled = mcpName.replace(/[^\w.:-]/g, "_");
  if (respelled === mcpName) return [{ mcpName, toolName: tool }];
  // It compares `mcpName` with the server's own name, but the tool's full name with the respelled one.
  if (tool !== "*") return [{ toolName: `mcp_${respelled}_${tool}` }];
  return rule.missed(`It cannot match all tools of a server with the name "${mcpName}".`) ?? [];
}

/** Its fetch tool takes a prompt with any number of URLs, so one allowed host would let all the others through. */
function urls(rule: PermissionRule, pattern: string): Subject[] {
  const domain = domainOf(pattern);
  if (domain === "*") return [{ toolName: "web_fetch" }];
  if (!domain || rule.decision === "allow") return rule.missed() ?? [];
  const host = domain.split("*").map(literal).join("[\\w.-]+");
  return [{ toolName: "web_fetch", argsPattern: `(?i)https?://(?:[^/ @]*@|)${host}\\.?[^\\w.-]` }];
}

/** The calls that a rule is about. None, with a note if it matters, where Gemini CLI cannot tell them from others. */
export function subjectsOf(rule: PermissionRule, input: RenderInput): Subject[] {
  const { name, pattern, mcp, decision } = rule;
  if (mcp) return serverTools(rule, input);
  if (decision === "allow" && name.includes("*")) return [];
  if (name === "*") return [{ toolName: "*" }];
  const toolName = [
    ...new Set(Object.entries(WHOLE_TOOLS).flatMap(([ours, theirs]) => (namesTool(name, ours) ? theirs : []))),
  ];
  if (toolName.length === 0) return [];
  if (!pattern) return [{ toolName }];
  if (isPathDenial(rule, decision)) return [];
  switch (name) {
    case "Bash":
      return commands(rule, pattern);
    case "WebFetch":
      return urls(rule, pattern);
    case "Skill": {
      const skill = skillPattern(pattern);
      return [{ toolName, argsPattern: argument("name", literal(skill.name) + (skill.isPrefix ? ANY_TEXT : "")) }];
    }
    case "Agent":
    case "Task":
      if (pattern.includes(":")) return rule.missed() ?? [];
      return [{ toolName, argsPattern: argument("agent_name", literal(BUILT_IN_AGENTS.get(pattern) ?? pattern)) }];
    default: {
      const readsWithoutAsking = name === "Read" && decision === "allow" && !/^[~/]\//.test(pattern);
      return readsWithoutAsking ? [] : (rule.missed() ?? []);
    }
  }
}
