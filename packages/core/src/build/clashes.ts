// Settles each skill's or command's file in which two targets want different bytes.
import { type FileOutput, labelOf } from "../adapter/contract.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { referenceProblems } from "../diagnostics/references.js";
import type { LayoutTarget } from "../layout/target.js";
import { bytesOf, isSameContent } from "../manifest/source-file.js";
import { describe } from "../model/kinds.js";
import { groupBy, memoize } from "../util/collections.js";
import { fileNameOf, folderOf, joinPath } from "../util/paths.js";
import { type Bundle, bundlesOf, isImported, resourceOf, type TargetFile } from "./bundles.js";
import type { TargetOutput } from "./outputs.js";

interface Sharing {
  targetOf(file: TargetOutput): LayoutTarget | undefined;
  realPath(path: string): string;
  report: Diagnostic[];
}

/** The first file to take a path. */
type Holder = TargetFile & { isImported: boolean };

const movedAside = (bundle: Bundle) =>
  bundle.map((file) => ({ ...file, output: { ...file.output, path: file.output.otherwise ?? file.output.path } }));

const linesOf = ({ content }: FileOutput) => new TextDecoder().decode(bytesOf(content)).split("\n");

/** A file that takes on the content of the one that is already in its place, with a warning if its own said more. */
function givingWay(file: TargetFile, holder: TargetFile, { targetOf, report }: Sharing): TargetFile {
  const { output } = file;
  const held = new Set(linesOf(holder.output));
  const [adapter, resource] = [targetOf(file)?.adapter, output.from[0]];
  if (adapter && resource && !resource.quiet && !linesOf(output).every((line) => held.has(line))) {
    const facts = [labelOf(adapter), describe(resource), holder.output.path, holder.targets] as const;
    report.push({ ...referenceProblems.FILE_SHARED(resource.origin.at(["name"]), ...facts), target: adapter.id });
  }
  return { ...file, output: { ...output, content: holder.output.content } };
}

/**
 * Listed targets choose first, and among them imported bundles, then those with nowhere else to go. Where a link joins
 * two folders, the fuller version then goes first, since all get that one.
 */
function inTurn(bundles: Bundle[], hasLinks: boolean, { targetOf }: Sharing): Bundle[] {
  const turnOf = (bundle: Bundle) =>
    4 * Number(targetOf(bundle[0])?.unlisted) + 2 * Number(!isImported(bundle)) + Number(!!bundle[0].output.otherwise);
  const sizeOf = ([main]: Bundle) => (hasLinks ? main.output.content.length : 0);
  return bundles.toSorted((a, b) => turnOf(a) - turnOf(b) || sizeOf(b) - sizeOf(a));
}

/** A bundle gives way to an imported file, or to one in a linked folder. Otherwise it moves aside if it can. */
export function settleClashes(all: TargetFile[], sharing: Sharing): TargetFile[] {
  const realPaths = memoize((path) => joinPath(sharing.realPath(folderOf(path)), fileNameOf(path)));
  const realPathOf = ({ output }: TargetFile) => realPaths(output.path);
  const isLinked = (file: TargetFile) => realPathOf(file) !== file.output.path;
  const bundles = bundlesOf(all);
  const imported = groupBy(bundles.filter(isImported), ([main]) => resourceOf(main));
  const taken = new Map<string, Holder>();
  const holderOf = (file: TargetFile) => taken.get(file.output.path) ?? taken.get(realPathOf(file));
  const differs = (file: TargetFile) => !isSameContent((holderOf(file) ?? file).output.content, file.output.content);

  /** Whether the runtime of an imported copy would load this one in its place. */
  const wouldShadow = (main: TargetFile) =>
    imported.get(resourceOf(main))?.some(([copy]) => sharing.targetOf(copy)?.loadOf(main.output.path)?.wins);

  function settled(bundle: Bundle): TargetFile[] {
    const [main] = bundle;
    const holder = holderOf(main);
    if (isImported(bundle)) return bundle;
    const isCopy = holder !== undefined && resourceOf(holder) === resourceOf(main);
    if (isCopy && (holder.isImported || isLinked(holder) || isLinked(main))) {
      return bundle.map((file) => (differs(file) ? givingWay(file, holderOf(file) ?? holder, sharing) : file));
    }
    return bundle.some(differs) || (!holder && wouldShadow(main)) ? movedAside(bundle) : bundle;
  }

  return inTurn(
    bundles,
    bundles.some(([main]) => isLinked(main)),
    sharing,
  ).flatMap((bundle) => {
    const placed = settled(bundle);
    for (const file of placed) {
      const free = [file.output.path, realPathOf(file)].filter((path) => !taken.has(path));
      for (const path of free) taken.set(path, { ...file, isImported: isImported(bundle) });
    }
    return placed;
  });
}
