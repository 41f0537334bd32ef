import {
  type Adapter,
  claimsIn,
  commandHandlers,
  folderAbove,
  type HookDialect,
  hookScripts,
  hooksOf,
  installRunner,
  isPathDenial,
  type Output,
  type Rendering,
  type RunnerEntry,
  runnerClaims,
  type SharedFile,
  sameEvents,
  spotOf,
  toolMatcher,
  translatePermissions,
} from "@xcaf/adapter-kit";
import { protocol } from "./runner.js";
import { tools } from "./tools.js";

/** Only the tool events have matcher groups. The others hold their handlers directly. */
const hasGroups = (event: string) => event.endsWith("ToolUse");

export const hookDialect: HookDialect = {
  target: "antigravity",
  events: { ...sameEvents("PreToolUse PostToolUse Stop"), BeforeModel: "PreInvocation", AfterModel: "PostInvocation" },
  // Its hooks run inside `.agents/`, and the project need not be the top of its repository.
  root: folderAbove(".agents"),
  globalRoot: "$(git rev-parse --show-toplevel)",
  ...commandHandlers({ type: "type", command: "command", timeout: "timeout" }),
  matcher: toolMatcher(tools),
  usesRunner: true,
  differences: [{ why: "Its hooks get other input, and PreToolUse has to print a decision." }],
  nativeShape: {
    lists: (event) => (hasGroups(event) ? "groups" : "handlers"),
    commandKeys: ["command"],
    otherEvents: ["SessionStart"],
  },
};

function runnerOutputs(rendering: Rendering, file: SharedFile): Output[] {
  const runner = installRunner(rendering, protocol, { config: file.path });
  const write = ({ on, command, timeout }: RunnerEntry) => {
    // It runs a hook beside its hooks.json. On Windows that is through `cmd /c`, which may not pass quotes on.
    const handler = { type: "command", command: `node xcaf-runner/run.cjs ${on} || ${command}`, timeout };
    return hasGroups(on) ? { matcher: ".*", hooks: [handler] } : handler;
  };
  return [...runner.files, runnerClaims(file, runner, write, "xcaf")];
}

/** The runner takes the path denials, and every other rule gets a note. */
function checkPermissions(rendering: Rendering): void {
  const { settings } = rendering.input;
  if (!settings?.permissions) return;
  const spot = spotOf(rendering, settings, ["permissions"]);
  translatePermissions(settings.permissions, (tool, decision) => isPathDenial(tool, decision) || undefined, spot);
}

export function hookOutputs(rendering: Rendering): Output[] {
  const { folder, hooks } = rendering.input;
  const file: SharedFile = { path: `${folder}/hooks.json`, format: "json" };
  const events = hooksOf(rendering, hookDialect, (byEvent) =>
    Object.fromEntries(
      Object.entries(byEvent).map(([event, groups]) => [
        event,
        hasGroups(event)
          ? groups.map((group) => ({ ...group, matcher: group.matcher ?? ".*" }))
          : groups.flatMap((group) => group.hooks),
      ]),
    ),
  );
  checkPermissions(rendering);
  return [
    claimsIn(file, "hooks", { xcaf: events }, hooks),
    ...runnerOutputs(rendering, file),
    ...hookScripts(rendering),
  ];
}

export const settingsSupport: Adapter["supports"] = {
  settings: { level: "emulated", why: "No file for a project's settings is documented, so only `permissions` counts." },
  "settings.permissions": { level: "emulated", why: "A hook enforces `Read` and `Edit` denials." },
};
