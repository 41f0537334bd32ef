import type { FileOutput } from "../adapter/contract.js";
import type { LayoutTarget } from "../layout/arrange.js";
import { describe } from "../model/kinds.js";
import { groupBy, unique } from "../util/collections.js";
import { isSameContent, type TargetOutput } from "./outputs.js";

type TargetFile = TargetOutput & { output: FileOutput };

const isFile = (owned: TargetOutput): owned is TargetFile => "content" in owned.output;
const resourceOf = ({ output }: TargetOutput) => output.from.map(describe).join();

/** A bundle is one target's files for one skill or command. They have to stay together. */
const bundlesOf = (files: TargetFile[]) => [
  ...groupBy(files, (file) => `${file.targets[0]} ${resourceOf(file)}`).values(),
];

/**
 * Where targets want different bytes at one path, a bundle that has somewhere else to go moves there. A listed target
 * never moves for an unlisted one.
 */
function moveClashingBundles(all: TargetFile[], isUnlisted: (file: TargetOutput) => boolean): TargetFile[] {
  const turnOf = ([first]: [TargetFile, ...TargetFile[]]) =>
    2 * Number(isUnlisted(first)) + Number(!!first.output.otherwise);
  const taken = new Map<string, FileOutput>();
  return bundlesOf(all)
    .sort((a, b) => turnOf(a) - turnOf(b))
    .flatMap((bundle) => {
      const clashes = bundle.some(
        ({ output }) => !isSameContent(taken.get(output.path)?.content ?? output.content, output.content),
      );
      const placed = bundle.map((file) =>
        clashes ? { ...file, output: { ...file.output, path: file.output.otherwise ?? file.output.path } } : file,
      );
      for (const { output } of placed) if (!taken.has(output.path)) taken.set(output.path, output);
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
        if (!winner || main.from[0]?.output) return true;
        for (const file of winner) file.targets = unique([...file.targets, ...targets]);
        return false;
      })
      .flat();
  });
}

/** Settles which copy of each skill and command is written, among targets that read each other's folders. */
export function shareFiles(all: TargetOutput[], targets: LayoutTarget[]): TargetOutput[] {
  const canGiveWay =
    all.some((each) => isFile(each) && each.output.otherwise) ||
    targets.some(({ adapter }) => adapter.layout.loads.some(({ wins }) => wins));
  if (targets.length < 2 || !canGiveWay) return all;
  const targetOf = (file: TargetOutput) => targets.find(({ adapter }) => adapter.id === file.targets[0]);
  const isBundled = (each: TargetOutput): each is TargetFile =>
    isFile(each) && ["skill", "command"].includes(each.output.surface);
  const moved = moveClashingBundles(all.filter(isBundled), (file) => targetOf(file)?.unlisted ?? false);
  return [...all.filter((each) => !isBundled(each)), ...dropShadowedBundles(moved, targetOf)];
}
