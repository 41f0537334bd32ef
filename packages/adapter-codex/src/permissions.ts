import {
  commandPattern,
  isPathDenial,
  namesTool,
  type PermissionRule,
  permissionRules,
  type Rendering,
  type Resource,
  type serverClaims,
  serverOf,
  spotOf,
} from "@xcaf/adapter-kit";

/** The language's tools that Codex has. It reads and searches files through its shell. */
const TOOLS = ["Bash", "PowerShell", "Edit", "Write", "MultiEdit", "WebSearch", "Agent", "Task", "Skill"];

/** What the rules come to in Codex. */
export interface Denials {
  /** Lines of a `.rules` file. */
  prefixRules: string[];
  /** Keys of `config.toml`. */
  config: Record<string, string>;
  servers: Map<Resource, ServerDenial[]>;
}

/** With no `tool`, the whole server. */
interface ServerDenial {
  server: Resource;
  tool?: string;
}

/** Codex compares whole words, and a rule covers every command that starts with them. */
function prefixRule(rule: PermissionRule, pattern: string): string | undefined {
  const { texts, takesArguments, isCompound } = commandPattern(pattern);
  const [start, ...afterWildcards] = texts;
  const isWordCut = afterWildcards.length === 1 && afterWildcards[0] === "";
  const isPlain = start !== "" && !isCompound && !/["'\\*<>$`\p{Cc}]/u.test(start);
  if (!isPlain || (afterWildcards.length > 0 && !isWordCut)) return rule.missed();
  if (isWordCut) rule.missed(`It compares whole words, so it stops only what starts with "${start}" and a space.`);
  else if (!takesArguments) rule.widened("It has only prefixes, so the rule also covers further arguments.");
  const decision = rule.decision === "deny" ? "forbidden" : "prompt";
  return `prefix_rule(pattern=${JSON.stringify(start.split(/ +/))}, decision="${decision}")\n`;
}

function serverDenial(
  rule: PermissionRule,
  { input }: Rendering,
  servers: Map<string, Resource>,
): ServerDenial | undefined {
  const { server: spelled = "", tool } = rule.mcp ?? {};
  if (rule.decision !== "deny" || rule.entry.includes("(") || `${spelled}${tool}`.includes("*")) return rule.missed();
  const server = servers.get(serverOf(spelled, input));
  if (!server) return rule.missed("It can restrict only a server that the project defines.");
  const isReplaced = server.native[tool ? "disabled_tools" : "enabled"] !== undefined;
  return isReplaced ? rule.missed("The server's keys under `native` replace it.") : { server, tool };
}

export function denialsOf(rendering: Rendering): Denials {
  const denials: Denials = { prefixRules: [], config: {}, servers: new Map() };
  const { settings } = rendering.input;
  if (!settings?.permissions) return denials;
  const servers = new Map(rendering.input.mcp.map((server) => [server.name, server]));
  for (const rule of permissionRules(settings.permissions, spotOf(rendering, settings, ["permissions"]))) {
    const { name, pattern, mcp, decision } = rule;
    if (isPathDenial(rule, decision) || (!mcp && !TOOLS.some((tool) => namesTool(name, tool)))) continue;
    if (decision === "allow")
      rule.missed("An allow rule there would do more than skip a prompt: it would lift the sandbox.");
    else if (mcp) {
      const denial = serverDenial(rule, rendering, servers);
      if (denial) denials.servers.set(denial.server, [...(denials.servers.get(denial.server) ?? []), denial]);
    } else if (name === "Bash" && pattern) {
      const line = prefixRule(rule, pattern);
      if (line) denials.prefixRules.push(line);
    } else if (rule.entry === "WebSearch" && decision === "deny") {
      const { web_search: chosen = "disabled" } = settings.native;
      if (chosen === "disabled") denials.config.web_search = "disabled";
      else rule.missed("`web_search` under `native` replaces it.");
    } else rule.missed();
  }
  return denials;
}

/** A server's entry, with what the rules deny of it switched off. */
export function withDenials(output: ReturnType<typeof serverClaims>[number], { servers }: Denials): typeof output {
  const denied = output.from.flatMap((server) => servers.get(server) ?? []);
  if (denied.length === 0) return output;
  const tools = denied.flatMap(({ tool }) => tool ?? []);
  const claims = output.claims.map((claim) => {
    const value = { ...(claim.value as { enabled?: boolean; disabled_tools?: string[] }) };
    if (tools.length < denied.length) value.enabled = false;
    if (tools.length > 0) value.disabled_tools = [...new Set([...(value.disabled_tools ?? []), ...tools])];
    return { ...claim, value };
  });
  return { ...output, claims };
}
