import {
  claimsIn,
  type Output,
  permissionRules,
  type Rendering,
  type SharedFile,
  spotOf,
  toml,
} from "@xcaf/adapter-kit";
import { subjectsOf } from "./policy-subjects.js";

export const POLICY_FILE = ".gemini/policies/xcaf.toml";

// These rules rank with the user's own, so only a denial is given a priority that could beat one of those.
const DECISIONS = {
  allow: { decision: "allow", priority: 0 },
  ask: { decision: "ask_user", priority: 1 },
  deny: { decision: "deny", priority: 999 },
};

export function policyOutputs(rendering: Rendering, settingsFile: SharedFile): Output[] {
  const { settings, scope } = rendering.input;
  if (!settings?.permissions) return [];
  const rule = permissionRules(settings.permissions, spotOf(rendering, settings, ["permissions"])).flatMap((each) =>
    subjectsOf(each, rendering.input).map((subject) => ({ ...subject, ...DECISIONS[each.decision] })),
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
