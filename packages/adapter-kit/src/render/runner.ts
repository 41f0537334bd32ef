import type { ClaimOutput, FileOutput, RenderInput, Resource } from "@xcaf/core";
import { folderOf, joinPath, unique, uniqueBy } from "@xcaf/core/internal";
import {
  isGuardEvent,
  RUNNER_DATA,
  RUNNER_SCRIPT,
  type RunnerHook,
  type RunnerProtocol,
  runnerCommand,
  runnerDataText,
  runnerScript,
  secondsFor,
} from "@xcaf/runner/internal";
import { claimsIn, type SharedFile } from "./files.js";
import { localize, scriptsFolder } from "./hook-commands.js";
import {
  isGuard,
  type ListedHook,
  leftOut,
  listHooks,
  RUNNER_DIALECT,
  scriptsNamedIn,
  textOfScript,
} from "./hook-list.js";
import type { Rendering } from "./notes.js";
import { filtersSearches, pathDenialsOf } from "./path-denials.js";
import { spelledInRules } from "./rule-patterns.js";
import { checkForRunner } from "./runner-notes.js";
import { rulesForRunner } from "./runner-rules.js";
import { parseTool } from "./tools.js";

export interface RunnerOptions {
  /** The file that gets the entries, from the output root. */
  config: string;
  /** Where the scripts are, if not in `<folder>/hooks`. */
  scripts?: string;
  /** The runtime has `Read` and `Edit` rules of its own, so the runner enforces none, unless `missesPaths` is set. */
  hasPathRules?: boolean;
  /** Its own rules miss a file that is reached by a link, a search or another spelling, so the runner checks those too. */
  missesPaths?: boolean;
  /** Its own rules miss a command that is quoted, or behind a variable or a wrapper, so the runner checks those too. */
  missesCommands?: boolean;
  /**
   * The runtime has no permission rules, and runs each call unasked. The runner then enforces every `deny` and, if
   * `PreToolUse` has a reply for it, every `ask`. The adapter does nothing with `permissions`.
   */
  hasNoRules?: boolean;
}

/** One hook that the adapter has to give its runtime. */
export interface RunnerEntry {
  /** The runtime's event. */
  on: string;
  command: string;
  /** In seconds. It is longer than the hooks may take, since a runtime lets a call through at a timeout. */
  timeout?: number;
  /** If it fails, the call should be refused. */
  isGuard: boolean;
}

export interface InstalledRunner {
  files: FileOutput[];
  entries: RunnerEntry[];
  /** The hooks that it runs. `original` is the command as Claude Code's settings have it. */
  hooks: (ListedHook & { original: string })[];
}

const ROOT = "$CLAUDE_PROJECT_DIR";
const SPARE_SECONDS = 30;

/** A path as the runner's data has it: from the output root or, once the runtime's folder has moved, from that. */
const fromRunnerRoot = (path: string, { folder, movedFolder }: RenderInput) =>
  movedFolder ? joinPath(path.slice(folder.length)) : path;

function runnerHookOf(hook: InstalledRunner["hooks"][number], protocol: RunnerProtocol, scripts: string): RunnerHook {
  const { event, label, matcher, handler, original, spot } = hook;
  const command = localize(handler.command ?? "", { root: ROOT, scripts }, spot.input);
  const named = scriptsNamedIn(handler.command ?? "", spot.resource).map(({ path }) =>
    fromRunnerRoot(`${scripts}/${path}`, spot.input),
  );
  const mayRunOriginal = !matcher && protocol.events.some((each) => each.event === event && each.runsOriginals);
  return {
    event,
    label,
    matcher: matcher || undefined,
    if: handler.if,
    command,
    original: mayRunOriginal ? original : undefined,
    scripts: named.length > 0 ? named.filter((path) => command.includes(path)) : undefined,
    // A Stop hook that refuses for ever would never let the agent end.
    isGuard: (isGuard(hook) && !event.endsWith("Stop")) || undefined,
    shell: handler.shell,
    timeout: handler.timeout || undefined,
    async: handler.async,
  };
}

/** A runtime may spell these otherwise, and the runner has to find the spelling that the hooks know. */
function mcpNamesIn({ input }: Rendering, hooks: ListedHook[]): string[] {
  if (hooks.length === 0) return [];
  const texts = [
    ...hooks.map(({ matcher, handler }) => `${matcher} ${handler.if} ${handler.command}`),
    ...(input.hooks?.assets ?? []).map(textOfScript),
  ];
  const named = [...texts.join("\n").matchAll(/\b(mcp__[\w-]+?)(?:__([\w-]*)|(?![\w-]))/g)];
  return unique([
    ...input.mcp.map(({ name }) => `mcp__${spelledInRules(name)}`),
    ...named.flatMap(([whole, server = "", tool]) => (tool ? [server, whole] : server)),
  ]);
}

/** The denials of these tools that have a pattern. The adapter writes them too, and has made the notes. */
const patternDenialsOf = ({ input }: Rendering, tools: string[]): string[] =>
  (input.settings?.permissions?.deny ?? []).filter((entry) => {
    const { name, pattern = "*" } = parseTool(entry);
    return tools.includes(name) && pattern !== "*";
  });

/**
 * The runner's files, and the entries that call it. It runs the hooks whose dialect is `claude`, and enforces the
 * settings' denials that the runtime cannot. All is empty when there are neither.
 */
export function installRunner(
  rendering: Rendering,
  protocol: RunnerProtocol,
  { config, scripts, hasPathRules, missesPaths, missesCommands, hasNoRules }: RunnerOptions,
): InstalledRunner {
  const { input } = rendering;
  const { folder, movedFolder, scope } = input;
  const listed = listHooks(rendering, (dialect) => dialect === RUNNER_DIALECT)
    .filter((hook) => checkForRunner(hook, protocol))
    .map((hook) => ({
      ...hook,
      original: localize(hook.handler.command ?? "", { root: ROOT, scripts: ".claude/hooks" }, input),
    }));
  const hooks = listed.map((hook) => runnerHookOf(hook, protocol, scriptsFolder(input, scripts)));
  const rules = hasNoRules ? rulesForRunner(rendering, protocol) : { deny: [], ask: [] };
  const denials = [
    ...(hasPathRules ? [] : pathDenialsOf(rendering, protocol)),
    ...(missesPaths ? patternDenialsOf(rendering, ["Read", "Edit"]) : []),
    ...(missesCommands ? patternDenialsOf(rendering, ["Bash"]) : []),
    ...rules.deny,
  ];
  const hasRules = denials.length + rules.ask.length > 0;
  if (hooks.length === 0 && !hasRules) return { files: [], entries: [], hooks: [] };

  const needed = [
    ...hooks.map(({ event }) => event),
    hasRules && "PreToolUse",
    denials.some((rule) => rule.startsWith("Read(")) && filtersSearches(protocol) && "PostToolUse",
  ];
  const events = protocol.events.filter(({ event }) => needed.includes(event));
  const isGlobal = scope === "global";
  const place = { folder, movedFolder, config, isGlobal, projectVariable: protocol.projectVariable };
  const entries = uniqueBy(events, ({ on }) => on).map((event) => ({
    on: event.on,
    command: runnerCommand(event, place),
    // Runtimes give a session's end only moments, and some warn of a longer timeout.
    timeout: event.event === "SessionEnd" ? undefined : secondsFor(hooks) + SPARE_SECONDS,
    isGuard: isGuardEvent(event.event),
  }));

  const data = runnerDataText({
    version: 1,
    root: folderOf(fromRunnerRoot(`${folder}/${RUNNER_DATA}`, input)).replace(/[^/]+/g, ".."),
    isGlobal: isGlobal || undefined,
    hooks,
    denials,
    asks: rules.ask.length > 0 ? rules.ask : undefined,
    mcpNames: mcpNamesIn(rendering, listed),
    protocol,
  });
  const from = [hooks.length > 0 && input.hooks, hasRules && input.settings].filter(Boolean) as Resource[];
  const files: FileOutput[] = [
    { path: `${folder}/${RUNNER_SCRIPT}`, content: runnerScript, surface: "hooks", from: [] },
    { path: `${folder}/${RUNNER_DATA}`, content: data, surface: "hooks", from },
  ];
  return { files, entries, hooks: listed };
}

/**
 * Claims the entries, each as `write` shapes it, under `key`. They are the same whatever the hooks are, so they come
 * from no resource, and no `output` moves them.
 */
export function runnerClaims(
  file: SharedFile,
  { entries }: InstalledRunner,
  write: (entry: RunnerEntry) => object,
  key = "hooks",
): ClaimOutput {
  return claimsIn(file, "hooks", { [key]: Object.fromEntries(entries.map((entry) => [entry.on, [write(entry)]])) });
}

/** For a runtime that has no hooks but the runner's: a note on each hook of another dialect, or of none. */
export function leaveOutOtherDialects(rendering: Rendering): void {
  for (const hook of listHooks(rendering, (dialect) => dialect !== RUNNER_DIALECT))
    leftOut(hook, `It runs only the hooks of a block with \`dialect: ${RUNNER_DIALECT}\`.`);
}
