import type { FileOutput } from "../adapter/contract.js";
import { groupBy, unique } from "../collections.js";
import type { Party } from "../layout/arrange.js";
import { describe } from "../model/kinds.js";
import { isSameContent, type Owned } from "./outputs.js";

type OwnedFile = Owned & { output: FileOutput };

const isFile = (owned: Owned): owned is OwnedFile => "content" in owned.output;
const resourceOf = ({ output }: Owned) => output.from.map(describe).join();

/** One target's files for one skill or command, which have to stay together. */
const bundlesOf = (files: OwnedFile[]) => [
  ...groupBy(files, (file) => `${file.targets[0]} ${resourceOf(file)}`).values(),
];

/** Where targets want different bytes at one path, a bundle that has somewhere else to go moves there. */
function stepAside(all: OwnedFile[]): OwnedFile[] {
  const bundles = bundlesOf(all).sort((a, b) => Number(!!a[0].output.otherwise) - Number(!!b[0].output.otherwise));
  const taken = new Map<string, FileOutput>();
  return bundles.flatMap((bundle) => {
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

/** A target whose runtime would take another's identical copy anyway relies on that one. */
function relyOnWinners(all: OwnedFile[], parties: Party[]): OwnedFile[] {
  return [...groupBy(all, resourceOf).values()].flatMap((files) => {
    const bundles = bundlesOf(files.map((file) => ({ ...file })));
    return bundles
      .filter((bundle) => {
        const [{ targets, output: main }] = bundle;
        const party = parties.find(({ adapter }) => adapter.id === targets[0]);
        const covers = (other: OwnedFile[]) =>
          bundle.every(({ output }) => other.some((copy) => isSameContent(copy.output.content, output.content)));
        const winner = bundles.find(
          (other) => other[0].output.path !== main.path && party?.loadOf(other[0].output.path)?.wins && covers(other),
        );
        if (!winner || main.from[0]?.output) return true;
        for (const file of winner) file.targets = unique([...file.targets, ...targets]);
        return false;
      })
      .flat();
  });
}

/** Settles which copy of each skill and command is written, among targets that read each other's folders. */
export function shareFiles(all: Owned[], parties: Party[]): Owned[] {
  const canGiveWay =
    all.some((owned) => isFile(owned) && owned.output.otherwise) ||
    parties.some(({ adapter }) => adapter.layout.loads.some(({ wins }) => wins));
  if (parties.length < 2 || !canGiveWay) return all;
  const isListed = (owned: Owned): owned is OwnedFile =>
    isFile(owned) && ["skill", "command"].includes(owned.output.surface);
  return [...all.filter((owned) => !isListed(owned)), ...relyOnWinners(stepAside(all.filter(isListed)), parties)];
}
