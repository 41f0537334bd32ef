import {
  type Adapter,
  claimsIn,
  commandHandlers,
  type HookDialect,
  hookScripts,
  hooksOf,
  type Output,
  type Rendering,
  sameEvents,
  spotOf,
  toolMatcher,
} from "@xcaf/adapter-kit";
import { tools } from "./tools.js";

export const hookDialect: HookDialect = {
  events: { ...sameEvents("PreToolUse PostToolUse Stop"), BeforeModel: "PreInvocation", AfterModel: "PostInvocation" },
  root: "$(git rev-parse --show-toplevel)",
  ...commandHandlers({ type: "type", command: "command", timeout: "timeout" }),
  matcher: toolMatcher(tools),
};

export function hookOutputs(rendering: Rendering): Output[] {
  const { folder, hooks } = rendering.input;
  // Only the tool events have matcher groups. The others hold their handlers directly.
  const events = hooksOf(rendering, hookDialect, (byEvent) =>
    Object.fromEntries(
      Object.entries(byEvent).map(([event, groups]) => [
        event,
        event.endsWith("ToolUse")
          ? groups.map((group) => ({ ...group, matcher: group.matcher ?? ".*" }))
          : groups.flatMap((group) => group.hooks),
      ]),
    ),
  );
  if (hooks && Object.keys(events).length > 0) {
    spotOf(rendering, hooks).warn(
      "Its hooks get other input, and PreToolUse has to print a decision, so check the scripts.",
    );
  }
  return [
    claimsIn({ path: `${folder}/hooks.json`, format: "json" }, "hooks", { xcaf: events }, hooks),
    ...hookScripts(rendering),
  ];
}

export const settingsSupport: Adapter["supports"] = {
  settings: { level: "dropped", why: "No file for a project's settings is documented." },
};
