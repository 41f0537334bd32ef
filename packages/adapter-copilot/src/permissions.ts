import {
  isPathDenial,
  namesTool,
  type PermissionRule,
  permissionRules,
  type Settings,
  type Spot,
  serverOf,
} from "@xcaf/adapter-kit";

/** The language's tools that Copilot has. A rule for any other has nothing to act on. */
const TOOLS = `Bash PowerShell Read Edit Write MultiEdit Glob Grep LSP WebFetch WebSearch Agent Task Skill
  AskUserQuestion`.split(/\s+/);

/** It uses these without asking. */
const NEED_NO_GRANT = ["Read", "Glob", "Grep", "Agent", "Task", "Skill"];

function needsNothing(rule: PermissionRule): boolean {
  const { name, pattern = "", mcp, decision } = rule;
  if (isPathDenial(rule, decision)) return true;
  if (decision === "allow" && NEED_NO_GRANT.includes(name)) return !/^[~/]\//.test(pattern);
  return !mcp && !TOOLS.some((tool) => namesTool(name, tool));
}

/** The few keys that a project's settings have for rules. Each other rule gets a note. */
export function permissionKeys(permissions: NonNullable<Settings["permissions"]>, spot: Spot) {
  const disabledMcpServers: string[] = [];
  for (const rule of permissionRules(permissions, spot).filter((each) => !needsNothing(each))) {
    const { mcp, decision } = rule;
    const isServerDenial = decision === "deny" && mcp && !mcp.tool && !mcp.server.includes("*");
    if (!isServerDenial) rule.missed("Only flags such as --allow-tool and --deny-tool can say that.");
    else if (spot.resource.native.disabledMcpServers !== undefined) rule.missed("The list under `native` replaces it.");
    else disabledMcpServers.push(serverOf(mcp.server, spot.input));
  }
  return { disabledMcpServers };
}
