// Finds a project's own hook that rewrites a spawn's input. No manifest says so, so this goes by the hook's text.
import type { Adapter, Build, Diagnostic, RelayEvent } from "@xcaf/core";
import { isRecord, labelOf, pathFault } from "@xcaf/core/internal";
import { mentionsRelay } from "@xcaf/relay/internal";
import { mentionsRunner } from "@xcaf/runner/internal";
import { scopeProblems } from "../diagnostics/scopes.js";
import { bufferOf } from "../disk/content.js";
import type { Disk } from "../disk/disk.js";
import { readShared } from "../plan/match.js";
import type { Plan } from "../plan/plan.js";

type Reader = (path: string) => Buffer | undefined;

/** A hook's entry, with the text of each file in the project that it names. */
function textOfHook(entry: unknown, read: Reader): string {
  const written = JSON.stringify(entry);
  const named = written.match(/[\w.-]+(\/[\w.-]+)*\.\w+/g) ?? [];
  // A path may begin with the variable for the project's folder.
  const paths = named.flatMap((path) => [path.replace(/^\.\//, ""), path.replace(/^[^/]*\//, "")]);
  return [written, ...paths.map((path) => (pathFault(path) ? "" : (read(path) ?? "")))].join("\n");
}

function matches(matcher: string, tools: string): boolean {
  try {
    return new RegExp(matcher).test(tools) || tools.split("|").some((tool) => new RegExp(matcher).test(tool));
  } catch {
    return false;
  }
}

function rewritesSpawn(entry: unknown, { matcher: tools = "", reply }: RelayEvent, read: Reader): boolean {
  const matcher = isRecord(entry) && typeof entry.matcher === "string" ? entry.matcher : "";
  const isForAll = ["", "*", ".*"].includes(matcher);
  const isOurs = [mentionsRelay, mentionsRunner].some((mentions) => mentions(JSON.stringify(entry)));
  if (isOurs || !(isForAll || matches(matcher, tools))) return false;
  const text = textOfHook(entry, read);
  const rewritingKeys = Object.keys(reply?.copy ?? {}).flatMap((path) => path.split("."));
  // A hook for every tool often rewrites only shell commands.
  const knowsSpawns = !isForAll || /prompt/.test(text) || matches(tools, text);
  return knowsSpawns && rewritingKeys.every((key) => text.includes(key));
}

export function spawnHookClashes(adapter: Adapter, { sharedFiles }: Build, { steps }: Plan, disk: Disk): Diagnostic[] {
  const read: Reader = (path) => {
    const after = steps.find((step) => step.path === path)?.after;
    return after ? bufferOf(after) : disk.inspect(path).bytes;
  };
  const rewriting = Object.entries(adapter.relay?.events ?? {}).filter(([, { reply }]) => reply?.copy);
  return rewriting.flatMap(([name, event]) =>
    sharedFiles.flatMap(({ path, format, claims }) => {
      const own = claims.find(
        ({ surface, key, targets }) => surface === "relay" && key.at(-1) === name && targets.includes(adapter.id),
      );
      const entries = own && readShared(format, read(path))?.document.at(own.key);
      if (!Array.isArray(entries) || !entries.some((entry) => rewritesSpawn(entry, event, read))) return [];
      return [{ ...scopeProblems.SPAWN_HOOK_CLASH({ file: path }, labelOf(adapter), name), target: adapter.id }];
    }),
  );
}
