import {
  commandPattern,
  domainOf,
  hasIgnoredPath,
  namesTool,
  type PermissionRule,
  pathPattern,
  permissionRules,
  type RenderInput,
  type Rendering,
  type Settings,
  type Spot,
  serverOf,
  spotOf,
  userLevelFault,
} from "@xcaf/adapter-kit";

type Permissions = NonNullable<Settings["permissions"]>;

/** The entries of `cli.json` for one rule. */
interface Translation {
  entries: string[];
  /** Why they cover more than the rule does. */
  wider?: string;
}

const WHOLE_TOOLS = {
  Bash: "Shell(*)",
  Read: "Read(**)",
  Edit: "Write(**)",
  Write: "Write(**)",
  WebFetch: "WebFetch(*)",
};

/** Cursor has these too, but no rule for them. */
const UNGOVERNED = ["Grep", "Glob", "LS", "WebSearch", "Agent", "Task", "Skill", "TodoWrite", "AskUserQuestion"];

const ROOTS = { project: "", home: "~/", disk: "/" };

function shell(pattern: string): Translation | undefined {
  const { texts, takesArguments, isCompound } = commandPattern(pattern);
  const [, command = "", args] = /^(\S*)(?: +(.*))?$/s.exec(texts.join("*")) ?? [];
  if (isCompound || command.includes(":") || (args && command.includes("*"))) return undefined;
  const wider = /[*?]/.test(texts.join("")) ? "Every * and ? is a wildcard there." : undefined;
  if (args)
    return {
      entries: [args, ...(takesArguments ? [`${args} *`] : [])].map((each) => `Shell(${command}:${each})`),
      wider,
    };
  const isExact = texts.length === 1 && !takesArguments;
  return { entries: [`Shell(${command})`], wider: isExact ? `Shell(${command}) takes any arguments.` : wider };
}

function files(rule: PermissionRule, input: RenderInput): Translation | undefined {
  if (rule.pattern?.startsWith("!")) return undefined;
  const { root, glob, isFolder } = pathPattern(rule);
  const path = ROOTS[root] + glob;
  const globs = isFolder ? [`${path}/**`] : glob.endsWith("**") ? [path] : [path, `${path}/**`];
  // What may not be read may not be changed either.
  const kinds = rule.name !== "Read" ? ["Write"] : rule.decision === "deny" ? ["Read", "Write"] : ["Read"];
  return {
    entries: kinds.flatMap((kind) => globs.map((each) => `${kind}(${each})`)),
    wider: hasIgnoredPath(rule)
      ? `Claude Code ignores this rule. Write Edit(${rule.pattern}).`
      : userLevelFault(rule, input),
  };
}

function wholeTools({ name, decision }: PermissionRule, all: PermissionRule[]): Translation | undefined {
  const entries = Object.entries(WHOLE_TOOLS).flatMap(([tool, entry]) => (namesTool(name, tool) ? [entry] : []));
  if (entries.length === 0 && UNGOVERNED.some((tool) => namesTool(name, tool))) return undefined;
  const isCovered = (tool: string) =>
    all.some((other) => !other.pattern && other.decision === decision && namesTool(other.name, tool));
  const isHalf = entries.includes(WHOLE_TOOLS.Write) && !["Edit", "Write"].every(isCovered);
  return {
    entries: name === "Read" && decision === "deny" ? [...entries, WHOLE_TOOLS.Write] : entries,
    wider: isHalf ? "It has one permission for both Edit and Write." : undefined,
  };
}

const serverTool = ({ server, tool = "*" }: NonNullable<PermissionRule["mcp"]>, input: RenderInput) =>
  `${serverOf(server, input)}:${tool}`;

/** Undefined if Cursor has no rule for it. No entries if it has no such tool. */
function translate(rule: PermissionRule, all: PermissionRule[], input: RenderInput): Translation | undefined {
  const { name, pattern, mcp, decision } = rule;
  // Claude Code takes no grant of several tools or servers at once.
  if (decision === "allow" && (mcp?.server ?? name).includes("*")) return { entries: [] };
  if (mcp) return pattern ? undefined : { entries: [`Mcp(${serverTool(mcp, input)})`] };
  if (!pattern) return wholeTools(rule, all);
  if (name === "Bash") return shell(pattern);
  if (name === "Read" || name === "Edit" || hasIgnoredPath(rule)) return files(rule, input);
  const domain = name === "WebFetch" && domainOf(pattern);
  if (domain) return { entries: [`WebFetch(${domain})`] };
  return name === "WebFetch" || UNGOVERNED.includes(name) ? undefined : { entries: [] };
}

/** The entries to write for a rule, with a note on each way in which they fall short of it. */
function entriesOf(rule: PermissionRule, translation: Translation | undefined): string[] {
  if (!translation) return rule.missed() ?? [];
  const { entries, wider } = translation;
  if (entries.length === 0) return [];
  if (rule.decision === "ask") return rule.missed("It has no list of what to ask for.") ?? [];
  // One permission for two tools is the nearest that a grant of either can come.
  if (rule.decision === "allow" && wider && rule.pattern) return rule.missed(wider) ?? [];
  if (wider) rule.widened(wider);
  if (rule.decision === "deny") rule.missed("Only its CLI reads deny rules; the editor has none.");
  return entries;
}

/** `permissions` of the CLI's file. */
export function cliPermissions(permissions: Permissions, spot: Spot) {
  const rules = permissionRules(permissions, spot);
  const written = rules.map((rule) => ({ rule, entries: entriesOf(rule, translate(rule, rules, spot.input)) }));
  const listOf = (decision: string) => [
    ...new Set(written.flatMap(({ rule, entries }) => (rule.decision === decision ? entries : []))),
  ];
  return { allow: listOf("allow"), deny: listOf("deny") };
}

function literalStartOf({ name, pattern, mcp }: PermissionRule): string {
  const start = mcp
    ? `mcp__${mcp.server}__${mcp.tool ?? ""}`
    : pattern
      ? `${name} ${commandPattern(pattern).texts[0]}`
      : name;
  return start.replace(/\*.*/s, "");
}

const prefixesOf = (text: string) => Array.from({ length: text.length + 1 }, (_, end) => text.slice(0, end));

/** The grants whose literal start neither begins a restriction's, nor begins with one. */
function clearOfRestrictions(rules: PermissionRule[]): PermissionRule[] {
  const restricted = new Set(rules.filter(({ decision }) => decision !== "allow").map(literalStartOf));
  const beginnings = new Set([...restricted].flatMap(prefixesOf));
  const overlaps = (start: string) => beginnings.has(start) || prefixesOf(start).some((each) => restricted.has(each));
  return rules.filter((rule) => rule.decision === "allow" && !overlaps(literalStartOf(rule)));
}

/**
 * The editor's two lists. It knows only command prefixes, and has no denials. So a grant that a restriction cuts into
 * is left out, and the editor asks.
 */
export function editorAllowlists(settings: Settings, rendering: Rendering) {
  // The CLI's file has had the notes. If `native` replaces its grants, the language's are not for Cursor.
  const isReplaced = Object(settings.native.permissions).allow !== undefined || settings.native.permissions === null;
  const rules = permissionRules(settings.permissions ?? {}, spotOf({ ...rendering, notes: [] }, settings));
  const grants = isReplaced ? [] : clearOfRestrictions(rules);
  const prefixes = grants.flatMap(({ name, pattern }) => {
    const command = name === "Bash" && pattern ? commandPattern(pattern) : undefined;
    return command?.takesArguments && !command.isCompound && !/[*?:]/.test(command.texts[0]) ? command.texts : [];
  });
  return {
    terminalAllowlist: prefixes,
    mcpAllowlist: grants.flatMap(({ mcp }) =>
      mcp && !mcp.server.includes("*") ? [serverTool(mcp, rendering.input)] : [],
    ),
  };
}
