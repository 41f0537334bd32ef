import {
  claimsIn,
  commandPrefix,
  type Output,
  type Rendering,
  type SharedFile,
  spotOf,
  type Tool,
  toml,
  translatePermissions,
} from "@xcaf/adapter-kit";
import { tools } from "./tools.js";

export const POLICY_FILE = ".gemini/policies/xcaf.toml";

// These rules rank with the user's own, so only a denial is given a priority that could beat one of those.
const DECISIONS = {
  allow: { decision: "allow", priority: 0 },
  ask: { decision: "ask_user", priority: 1 },
  deny: { decision: "deny", priority: 999 },
};

function subjectOf({ name, pattern, mcp }: Tool, isGrant: boolean) {
  if (mcp) return { mcpName: mcp.server, toolName: mcp.tool ?? "*" };
  if (!pattern) return tools.names[name] && { toolName: tools.names[name] };
  // A prefix covers more than an exact command, which is safe only for a restriction.
  const prefix = name === "Bash" && (!isGrant || /[: ]\*$/.test(pattern)) ? commandPrefix(pattern) : undefined;
  return prefix ? { toolName: "run_shell_command", commandPrefix: prefix } : undefined;
}

export function policyOutputs(rendering: Rendering, settingsFile: SharedFile): Output[] {
  const { settings, scope } = rendering.input;
  if (!settings?.permissions) return [];
  const rule = translatePermissions(
    settings.permissions,
    (tool, decision) => {
      const subject = subjectOf(tool, decision === "allow");
      return subject && { ...subject, ...DECISIONS[decision] };
    },
    spotOf(rendering, settings, ["permissions"]),
  );
  if (rule.length === 0) return [];
  // A project's policy folder is read only if it is named, and naming any path turns the user's own folder off.
  const policyPaths = scope === "project" ? ["~/.gemini/policies", POLICY_FILE] : [];
  const needs = scope === "project" ? "Gemini CLI skips a project's policies until you trust the folder." : undefined;
  return [
    { path: POLICY_FILE, content: toml({ rule }), surface: "settings", from: [settings], needs },
    claimsIn(settingsFile, "settings", { policyPaths }, settings),
  ];
}
