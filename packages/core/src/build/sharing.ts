import type { FileOutput } from "../adapter/contract.js";
import { labelOf } from "../adapter/contract.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { referenceProblems } from "../diagnostics/references.js";
import type { LayoutTarget } from "../layout/target.js";
import { bytesOf } from "../manifest/source-file.js";
import { describe } from "../model/kinds.js";
import { importedPaths } from "../selection/imported.js";
import { groupBy, unique } from "../util/collections.js";
import { fileNameOf, folderOf, joinPath } from "../util/paths.js";
import { isSameContent, type TargetOutput } from "./outputs.js";

type TargetFile = TargetOutput & { output: FileOutput };

const isFile = (owned: TargetOutput): owned is TargetFile => "content" in owned.output;
const resourceOf = ({ output }: TargetOutput) => output.from.map(describe).join();

/** A bundle is one target's files for one skill or command. They have to stay together. */
const bundlesOf = (files: TargetFile[]) => [
  ...groupBy(files, (file) => `${file.targets[0]} ${resourceOf(file)}`).values(),
];

type Bundle = [TargetFile, ...TargetFile[]];

/** Its files are the ones that its target had before xcaf, so they stay where and as they are. */
const isImported = ([{ output, targets }]: Bundle) =>
  output.from.some((resource) => importedPaths(resource, targets).includes(output.path));

/** What the sharing of files needs to know. */
interface Sharing {
  targetOf(file: TargetOutput): LayoutTarget | undefined;
  realPath(path: string): string;
  report: Diagnostic[];
}

const movedAside = (bundle: Bundle) =>
  bundle.map((file) => ({ ...file, output: { ...file.output, path: file.output.otherwise ?? file.output.path } }));

const linesOf = ({ content }: FileOutput) => new TextDecoder().decode(bytesOf(content)).split("\n");

/** A file that takes on the content of the one that is already in its place, with a warning if its own said more. */
function givingWay(file: TargetFile, holder: TargetFile, { targetOf, report }: Sharing): TargetFile {
  const { output } = file;
  const [held, adapter, resource] = [new Set(linesOf(holder.output)), targetOf(file)?.adapter, output.from[0]];
  if (adapter && resource && !resource.quiet && !linesOf(output).every((line) => held.has(line))) {
    const facts = [labelOf(adapter), describe(resource), holder.output.path, holder.targets] as const;
    report.push({ ...referenceProblems.FILE_SHARED(resource.origin.at(["name"]), ...facts), target: adapter.id });
  }
  return { ...file, output: { ...output, content: holder.output.content } };
}

/**
 * Settles each file in which targets want different bytes. A bundle gives way to an imported file, and to the fuller
 * version where a symbolic link joins two folders. Otherwise it moves if it has somewhere else to go. A listed target
 * never yields to an unlisted one.
 */
function settleClashes(all: TargetFile[], sharing: Sharing): TargetFile[] {
  const { targetOf } = sharing;
  const realPath = (path: string) => joinPath(sharing.realPath(folderOf(path)), fileNameOf(path));
  const bundles = bundlesOf(all);
  const imported = bundles.filter(isImported);
  const importedOf = groupBy(imported, ([main]) => resourceOf(main));
  const isLinked = bundles.some(([{ output }]) => realPath(output.path) !== output.path);
  const turnOf = (bundle: Bundle) =>
    4 * Number(targetOf(bundle[0])?.unlisted) + 2 * Number(!isImported(bundle)) + Number(!!bundle[0].output.otherwise);
  const sizeOf = ([main]: Bundle) => (isLinked && main.output.from.length > 0 ? main.output.content.length : 0);
  const taken = new Map<string, { file: TargetFile; isImported: boolean }>();
  const holderOf = ({ output }: TargetFile) => taken.get(output.path) ?? taken.get(realPath(output.path));
  const differs = (file: TargetFile) =>
    !isSameContent((holderOf(file)?.file ?? file).output.content, file.output.content);

  /** Whether an imported copy's runtime would load this one in its place. */
  const wouldShadow = ([main]: Bundle) =>
    importedOf
      .get(resourceOf(main))
      ?.some(([copy]) => copy.output.path !== main.output.path && targetOf(copy)?.loadOf(main.output.path)?.wins);

  function settled(bundle: Bundle): TargetFile[] {
    const [main] = bundle;
    const holder = holderOf(main);
    if (isImported(bundle)) return bundle;
    const isSameResource = holder && resourceOf(holder.file) === resourceOf(main);
    if (
      isSameResource &&
      (holder.isImported ||
        holder.file.output.path !== main.output.path ||
        realPath(main.output.path) !== main.output.path)
    ) {
      return bundle.map((file) => (differs(file) ? givingWay(file, (holderOf(file) ?? holder).file, sharing) : file));
    }
    return bundle.some(differs) || (!holder && wouldShadow(bundle)) ? movedAside(bundle) : bundle;
  }

  return bundles
    .sort((a, b) => turnOf(a) - turnOf(b) || sizeOf(b) - sizeOf(a))
    .flatMap((bundle) => {
      const placed = settled(bundle);
      for (const file of placed) {
        for (const path of [file.output.path, realPath(file.output.path)].filter((each) => !taken.has(each))) {
          taken.set(path, { file, isImported: isImported(bundle) });
        }
      }
      return placed;
    });
}

/** A target whose runtime would prefer another's identical copy anyway relies on that one, and writes none. */
function dropShadowedBundles(
  all: TargetFile[],
  targetOf: (file: TargetOutput) => LayoutTarget | undefined,
): TargetFile[] {
  return [...groupBy(all, resourceOf).values()].flatMap((files) => {
    const bundles = bundlesOf(files.map((file) => ({ ...file })));
    return bundles
      .filter((bundle) => {
        const [{ targets, output: main }] = bundle;
        const target = targetOf(bundle[0]);
        const isPreferred = (other: TargetFile) =>
          other.output.path !== main.path &&
          target?.loadOf(other.output.path)?.wins &&
          (target.unlisted || !targetOf(other)?.unlisted);
        const covers = (other: TargetFile[]) =>
          bundle.every(({ output }) => other.some((copy) => isSameContent(copy.output.content, output.content)));
        const winner = bundles.find((other) => isPreferred(other[0]) && covers(other));
        if (!winner || main.from[0]?.output || isImported(bundle)) return true;
        for (const file of winner) file.targets = unique([...file.targets, ...targets]);
        return false;
      })
      .flat();
  });
}

/** Settles which copy of each skill and command is written, among targets that read each other's folders. */
export function shareFiles(
  all: TargetOutput[],
  targets: LayoutTarget[],
  realPath: Sharing["realPath"],
  report: Diagnostic[],
): TargetOutput[] {
  if (targets.length < 2) return all;
  const targetOf = (file: TargetOutput) => targets.find(({ adapter }) => adapter.id === file.targets[0]);
  const isBundled = (each: TargetOutput): each is TargetFile =>
    isFile(each) && ["skill", "command"].includes(each.output.surface);
  const moved = settleClashes(all.filter(isBundled), { targetOf, realPath, report });
  return [...all.filter((each) => !isBundled(each)), ...dropShadowedBundles(moved, targetOf)];
}
