import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { LayoutTarget } from "../layout/target.js";
import { groupBy, unique } from "../util/collections.js";
import { bundlesOf, contentTest, isImported, resourceOf, type TargetFile } from "./bundles.js";
import { settleClashes } from "./clashes.js";
import type { TargetOutput } from "./outputs.js";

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
        const covers = (other: TargetFile[]) => bundle.map(({ output }) => output.content).every(contentTest(other));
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
  realPath: (path: string) => string,
  report: Diagnostic[],
): TargetOutput[] {
  if (targets.length < 2) return all;
  const targetOf = (file: TargetOutput) => targets.find(({ adapter }) => adapter.id === file.targets[0]);
  const isBundled = (each: TargetOutput): each is TargetFile =>
    "content" in each.output && ["skill", "command"].includes(each.output.surface);
  const moved = settleClashes(all.filter(isBundled), { targetOf, realPath, report });
  return [...all.filter((each) => !isBundled(each)), ...dropShadowedBundles(moved, targetOf)];
}
