import type { FileOutput } from "../adapter/contract.js";
import { isSameContent } from "../manifest/source-file.js";
import { describe } from "../model/kinds.js";
import { importedPaths } from "../selection/imported.js";
import { groupBy } from "../util/collections.js";
import type { TargetOutput } from "./outputs.js";

export type TargetFile = TargetOutput & { output: FileOutput };

/** One target's files for one skill or command, the main one first. They have to stay together. */
export type Bundle = [TargetFile, ...TargetFile[]];

export const resourceOf = ({ output }: TargetOutput): string => output.from.map(describe).join();

export const bundlesOf = (files: TargetFile[]): Bundle[] => [
  ...groupBy(files, (file) => `${file.targets[0]} ${resourceOf(file)}`).values(),
];

/** Returns a function that says whether any of `files` has a content. */
export function contentTest(files: TargetOutput[]): (content: FileOutput["content"]) => boolean {
  const contents = files.flatMap(({ output }) => ("content" in output ? [output.content] : []));
  // Two targets' copies of an asset are one object, so nearly every search ends here.
  const identical = new Set(contents);
  return (content) => identical.has(content) || contents.some((other) => isSameContent(other, content));
}

/** Its files are the ones that its target had before xcaf, so they stay where and as they are. */
export const isImported = ([{ output, targets }]: Bundle): boolean =>
  output.from.some((resource) => resource["imported-from"] && importedPaths(resource, targets).includes(output.path));
