// Adds to a plan the change to the list of outputs in `.gitignore`.
import { isUtf8 } from "node:buffer";
import type { Diagnostic } from "@xcaf/core";
import { sortBy } from "@xcaf/core/internal";
import type { Snapshot } from "../commit/transaction.js";
import { gitignoreProblems } from "../diagnostics/gitignore.js";
import type { Disk, PathInfo } from "../disk/disk.js";
import { listedPath, listLines, type OutputList, parseOutputList } from "../git/output-list.js";
import type { Plan } from "../plan/plan.js";
import type { Step } from "../plan/types.js";
import type { Ownership } from "../records/formats.js";
import { localStates } from "../records/history.js";

export const GITIGNORE = ".gitignore";

/** No record names a deleted output of a blueprint that is not applied, so its line is told from a user's by its name. */
const LIKE_AN_OUTPUT = /\.(mdc?|toml)$|\/(skills|agents)\//;

/** The real paths of the whole files in these records. */
export const recordedPaths = (records: (Ownership | undefined)[]): Set<string> =>
  new Set(records.flatMap((record) => Object.entries(record?.files ?? {}).map(([path, { real = path }]) => real)));

/** The lines that someone has typed into the list. To drop one could let a private file into git. */
function usersLines({ lines }: OutputList, known: Set<string>, disk: Disk): string[] {
  const isOurs = (path: string) =>
    known.has(path) || (LIKE_AN_OUTPUT.test(path) && disk.inspect(path).kind === "missing");
  return lines.filter((line) => {
    const path = listedPath(line);
    return path === undefined || !isOurs(path);
  });
}

function whyUnusable({ kind, link, bytes }: PathInfo): string | undefined {
  if (link !== undefined) return "it is a symbolic link";
  if (kind !== "file" && kind !== "missing") return "it is not a plain file";
  return bytes && (!isUtf8(bytes) || bytes.includes(0)) ? "it is not UTF-8 text" : undefined;
}

/** The file's text with this list in it. Undefined if there is to be no file. */
function nextText(text: string | undefined, list: OutputList, paths: string[], kept: string[]): string | undefined {
  const madeFile = text === undefined || list.madeFile;
  const lineEnd = text?.match(/\r?\n/)?.[0] ?? "\n";
  const lines = [...listLines(paths, madeFile), ...kept].map((line) => line + lineEnd);
  const next = list.before + lines.join("") + list.after;
  if (madeFile && next.trim() === "") return undefined;
  const endsWithList = text && !text.endsWith("\n") && list.after === "" && list.lines.length > 0;
  return endsWithList ? next.replace(/\r?\n$/, "") : next;
}

function listChange(plan: Plan, paths: string[], targets: string[], { disk, records }: Snapshot) {
  const at = { file: GITIGNORE };
  const found = disk.inspect(GITIGNORE);
  const isWanted = paths.length > 0;
  const why = whyUnusable(found);
  if (why) return { diagnostics: isWanted ? [gitignoreProblems.GITIGNORE_UNUSABLE(at, why)] : [] };
  const text = found.bytes?.toString();
  const list = parseOutputList(text ?? "");
  if (list.kind === "broken") {
    const broken = gitignoreProblems.GITIGNORE_LIST_BROKEN({ ...at, line: list.line }, list.why);
    // A list that is on its way out must not stop `clean`, or the applies of a project that no longer wants it.
    return { diagnostics: [isWanted ? broken : { ...broken, severity: "warning" as const }] };
  }
  if (list.kind === "absent" && !isWanted) return { diagnostics: [] };

  const recorded = recordedPaths([...localStates(records), records.sum]);
  const kept = usersLines(list, new Set([...paths, ...recorded, ...plan.steps.map(({ real }) => real)]), disk);
  const next = nextText(text, list, paths, kept);
  if (next === text) return { diagnostics: [] };
  const step: Step = {
    action: text === undefined ? "create" : next === undefined ? "delete" : "update",
    path: GITIGNORE,
    real: GITIGNORE,
    targets,
    sources: [],
    before: found.bytes,
    after: next === undefined ? undefined : Buffer.from(next),
    mode: found.mode,
    holdsUserKeys: true,
  };
  const diagnostics: Diagnostic[] = [
    ...(list.isConflicted ? [gitignoreProblems.GITIGNORE_CONFLICT_MENDED(at)] : []),
    ...(kept.length > 0 ? [gitignoreProblems.GITIGNORE_LINES_MOVED(at, kept.join(", "))] : []),
  ];
  return { step, diagnostics };
}

/** `plan`, which also makes the list hold exactly `paths`. With none, it takes the list out. */
export function withOutputList(plan: Plan, paths: string[], targets: string[], snapshot: Snapshot): Plan {
  const { step, diagnostics } = listChange(plan, paths, targets, snapshot);
  return {
    ...plan,
    steps: step ? sortBy([...plan.steps, step], ({ path }) => path) : plan.steps,
    hasWork: plan.hasWork || step !== undefined,
    diagnostics: [...plan.diagnostics, ...diagnostics],
  };
}
