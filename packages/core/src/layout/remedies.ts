import { groupBy, unique } from "../util/collections.js";
import type { LayoutFault, LoadedCopy, TextFiles } from "./arrange.js";
import { type Candidate, type Candidates, firstChoices } from "./candidates.js";
import type { Destination } from "./destinations.js";
import { hidingPaths } from "./loads.js";
import type { LayoutTarget } from "./target.js";

/** A change that might mend a fault: the places to rule out. Their targets then take their next ones. */
export type Remedy = Candidate[];

/** A layout that is being tried. */
interface Trial {
  choices: Candidate[];
  files: TextFiles;
}

/** One way in which a text could get into a file. */
interface Possibility extends Destination {
  by: Candidate;
}

/** Some runtimes count equal files once. These are the texts that keep the files of `copies` from being equal. */
function textsThatSetApart(copies: LoadedCopy[], { loadOf }: LayoutTarget): string[] {
  const files = copies.map(({ file }) => file).filter(({ path }) => loadOf(path)?.once === "identical");
  return files
    .flatMap(({ texts }) => [...texts.values()])
    .filter(({ text }) => files.some(({ texts }) => !texts.has(text.key)))
    .map(({ text }) => text.id);
}

/** Works out which targets a fault involves, and how moving them could mend it. */
export class RemedyFinder {
  private readonly byText: Map<string, Possibility[]>;
  private readonly byPath: Map<string, Possibility[]>;
  private readonly targets: LayoutTarget[];
  /** The texts that import an instructions file. */
  private readonly importing: Possibility[];

  constructor(all: Candidates) {
    const possibilities = all.flat().flatMap((by) => by.destinations.map((destination) => ({ ...destination, by })));
    this.byText = groupBy(possibilities, ({ text }) => text.id);
    this.byPath = groupBy(possibilities, ({ path }) => path);
    this.importing = possibilities.filter(({ text }) => text.referring?.imports.length);
    this.targets = firstChoices(all).map(({ target }) => target);
  }

  /** The files that a fault depends on. Only a change in one of them can mend it. */
  filesBehind({ id, target, copies }: LayoutFault, { choices, files }: Trial): string[] {
    const writers = copies.flatMap(({ placed }) => placed.targets);
    const readers = this.targets.filter((each) => each === target || writers.includes(each.adapter.id));
    const texts = [id, ...textsThatSetApart(copies, target), ...unique(this.importing.map(({ text }) => text.id))];
    const paths = unique(texts.flatMap((text) => readers.flatMap((reader) => this.filesThatCouldGive(text, reader))));

    // A file that would hide another can be absent only because its writer found its texts elsewhere.
    const absentHiders = paths
      .flatMap((path) => hidingPaths(path, target.loadOf(path)))
      .filter((path) => !files.has(path));
    const dropped = absentHiders
      .flatMap((path) => this.byPath.get(path) ?? [])
      .filter(({ by }) => choices.includes(by));
    return unique([...paths, ...dropped.flatMap(({ text, by }) => this.filesThatCouldGive(text.id, by.target))]);
  }

  /** The files from which a target could load a text, and those that could hide any of them. */
  private filesThatCouldGive(id: string, reader: LayoutTarget): string[] {
    return (this.byText.get(id) ?? [])
      .filter(({ path }) => this.couldLoad(reader, path))
      .flatMap(({ path }) => [path, ...hidingPaths(path, reader.loadOf(path))]);
  }

  /** Each way to change what a file holds, in the layout that has `files` and takes the first of `allowed`. */
  remediesFor(path: string, files: TextFiles, allowed: Candidates): Remedy[] {
    const choices = new Map(firstChoices(allowed).map((choice) => [choice.target, choice]));
    const isChosen = ({ by }: Possibility) => choices.get(by.target) === by;
    const open = new Set(allowed.flat());
    const possible = (this.byPath.get(path) ?? []).filter(({ by }) => open.has(by));
    return [...groupBy(possible, ({ text }) => text.key).values()].flatMap((ways) => {
      const chosen = ways.filter(isChosen);
      const placed = files.get(path)?.texts.get(ways[0].text.key);
      const adds = ({ by, as }: Possibility) =>
        placed?.as !== as && !chosen.some((other) => other.by.target === by.target && other.as === as);
      const additions = ways.filter(adds).map(({ by }) => [choices.get(by.target) as Candidate]);
      return [...this.removals(ways, chosen), ...additions];
    });
  }

  /**
   * A text stays in a file while any target puts it there, so all of them have to move in one step. One may stay behind
   * if, left alone, it would drop its copy for another target's.
   */
  private removals(ways: Possibility[], chosen: Possibility[]): Remedy[] {
    if (chosen.length === 0) return [];
    const mayStay = chosen.length > 1 ? chosen.filter((way) => this.couldRelyOnAnother(way)) : [];
    return [undefined, ...mayStay].map((staying) =>
      ways.map(({ by }) => by).filter(({ target }) => target !== staying?.by.target),
    );
  }

  private couldRelyOnAnother({ text, path, by: { target } }: Possibility): boolean {
    const elsewhere = this.byText.get(text.id)?.filter((other) => other.text.key === text.key && other.path !== path);
    return elsewhere?.some((other) => other.by.target !== target && this.couldLoad(target, other.path)) ?? false;
  }

  /** A target also reads any file that it writes to, and may read one that a text imports. */
  private couldLoad(target: LayoutTarget, path: string): boolean {
    const isWritten = this.byPath.get(path)?.some(({ by }) => by.target === target);
    return Boolean(
      target.loadOf(path) || isWritten || this.importing.some(({ text }) => text.referring?.imports.includes(path)),
    );
  }
}
