// A repository may have two instruction files for one folder, each written for other runtimes. A target takes one.
import { labelOf } from "../adapter/contract.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { referenceProblems } from "../diagnostics/references.js";
import { isOneImport } from "../layout/texts.js";
import { listedTargets } from "../project/targets.js";
import { referencesIn } from "../references/scan.js";
import { importedPaths } from "../selection/imported.js";
import type { Context } from "../selection/types.js";
import { groupBy, unique } from "../util/collections.js";
import { fileNameOf, folderOf, resolvePath } from "../util/paths.js";
import type { Target } from "./target.js";

/** The file that is written for no one runtime. */
const COMMON_FILE = "AGENTS.md";

/** Those of `others` whose files a context imports with `@path`. */
function importedBy(context: Context, others: Context[]): Context[] {
  const imports = referencesIn(context.body, true).filter(({ kind }) => kind === "import");
  const paths = importedPaths(context).flatMap((file) => imports.map(({ path }) => resolvePath(folderOf(file), path)));
  return others.filter((other) => other !== context && importedPaths(other).some((path) => paths.includes(path)));
}

/** It says nothing but to read another of these contexts. */
const isBridge = (context: Context, others: Context[]) =>
  isOneImport(context.body) && importedBy(context, others).length > 0;

/** One runtime's contexts: those whose files this target reads anyway, or else the common one. */
function bestFor({ adapter, loadByName: loadOf }: Target, contexts: Context[]): Context[] {
  const usualName = fileNameOf(adapter.layout.places[0].context);
  const scoreOf = (path: string) =>
    4 * Number(fileNameOf(path) === usualName) + 2 * Number(!!loadOf(path)) + Number(fileNameOf(path) === COMMON_FILE);
  const runtimes = unique(contexts.flatMap((context) => Object.keys(context["imported-from"] ?? {}))).sort();
  const choices = runtimes.map((runtime) => {
    const own = contexts.filter((context) => importedPaths(context, [runtime]).length > 0);
    return { own, score: Math.max(...own.flatMap((context) => importedPaths(context, [runtime])).map(scoreOf)) };
  });
  return choices.sort((a, b) => b.score - a.score || a.own.length - b.own.length)[0]?.own ?? [];
}

function leftOut(target: Target, all: Context[], report: Diagnostic[]): Context[] {
  const { targetNames, byKind } = target.resources;
  const own = all.filter((context) => importedPaths(context, targetNames).length > 0);
  const texts = all.filter((context) => !isBridge(context, all));
  const chosen = own.length > 0 ? own : bestFor(target, texts);
  const isNamed = ({ name }: Context) => {
    const written = byKind.context.get(name);
    return written !== undefined && listedTargets(written).length > 0;
  };
  const taken = [...chosen, ...chosen.flatMap((context) => importedBy(context, all)), ...all.filter(isNamed)];
  const lost = texts.filter((context) => !taken.includes(context));
  if (own.length === 0 && lost[0]) {
    const filesOf = (contexts: Context[]) => unique(contexts.flatMap((context) => importedPaths(context).slice(0, 1)));
    const at = lost[0].origin.at(["imported-from"]);
    report.push(referenceProblems.CONTEXT_CHOSEN(at, labelOf(target.adapter), filesOf(taken), filesOf(lost)));
  }
  return all.filter((context) => !taken.includes(context));
}

/** The contexts, with only one runtime's imported files for each folder. */
export function withoutRivals(target: Target, contexts: Context[], report: Diagnostic[]): Context[] {
  const imported = contexts.filter((context) => importedPaths(context).length > 0);
  const folders = [...groupBy(imported, ({ path = "" }) => path).values()];
  const dropped = new Set(folders.flatMap((group) => (group.length > 1 ? leftOut(target, group, report) : [])));
  return contexts.filter((context) => !dropped.has(context));
}
