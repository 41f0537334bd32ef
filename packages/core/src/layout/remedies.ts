import { groupBy, memoize, once, unique } from "../util/collections.js";
import type { LayoutFault, TextFile, TextFiles } from "./arrange.js";
import { type Candidate, type Candidates, firstChoices } from "./candidates.js";
import type { Destination } from "./destinations.js";
import { hidingPaths } from "./loads.js";
import type { LayoutTarget } from "./target.js";
import type { Variant } from "./texts.js";

/** A change that might mend a fault: the places to rule out. Their targets then take their next ones. */
export type Remedy = Candidate[];

/** Some paths. Many faults depend on the same ones, and then share one such list. */
export type FileGroup = readonly string[];

/** A layout that is being tried. */
interface Trial {
  choices: Candidate[];
  files: TextFiles;
}

/** One way in which a text could get into a file. */
interface Possibility extends Destination {
  by: Candidate;
}

/** The ids of some texts, worked out when asked for. Two sets of one trial with the same name have the same texts. */
interface TextSet {
  name: string;
  ids(): string[];
}

function hasAny({ texts }: TextFile, test: (text: Variant) => boolean): boolean {
  for (const { text } of texts.values()) if (test(text)) return true;
  return false;
}

/**
 * Some runtimes count equal files once. These are the texts that keep the files of a fault's copies from being equal,
 * and perhaps the fault's own.
 */
function textsThatSetApart({ id, copies, target }: LayoutFault): TextSet[] {
  const files = copies.map(({ file }) => file).filter(({ path }) => target.loadOf(path)?.once === "identical");
  if (files.length < 2) return [];
  const textsIn = ({ texts }: TextFile) => Array.from(texts.values(), ({ text }) => text);
  const isInAll = ({ key }: Variant) => files.every(({ texts }) => texts.has(key));
  const smallest = files.reduce((a, b) => (b.texts.size < a.texts.size ? b : a));
  const sharesOthers = hasAny(smallest, (text) => text.id !== id && isInAll(text));
  // Usually they have no other text in common. A file that joins many texts is then one set for all their faults.
  return files.map((file) => ({
    name: JSON.stringify([file, ...(sharesOthers ? files : [])].map(({ path }) => path)),
    ids: () => textsIn(file).flatMap((text) => (sharesOthers && isInAll(text) ? [] : text.id)),
  }));
}

/** Works out which targets a fault involves, and how moving them could mend it. */
export class RemedyFinder {
  private readonly byText: Map<string, Possibility[]>;
  private readonly byPath: Map<string, Possibility[]>;
  private readonly targets: LayoutTarget[];
  /** The texts that import an instructions file, and the files that they import. */
  private readonly importing: TextSet;
  private readonly imported: Set<string>;
  private readonly candidates: Candidate[];
  private readonly writersOf = memoize((path) => new Set(this.byPath.get(path)?.map(({ by }) => by.target)));
  private readonly remedies = new Map<string, Remedy>();

  constructor(all: Candidates) {
    this.candidates = all.flat();
    const possibilities = this.candidates.flatMap((by) =>
      by.destinations.map((destination) => ({ ...destination, by })),
    );
    this.byText = groupBy(possibilities, ({ text }) => text.id);
    this.byPath = groupBy(possibilities, ({ path }) => path);
    const importing = possibilities.map(({ text }) => text).filter(({ referring }) => referring?.imports.length);
    this.importing = { name: "importing", ids: once(() => unique(importing.map(({ id }) => id))) };
    this.imported = new Set(importing.flatMap(({ referring }) => referring?.imports ?? []));
    this.targets = firstChoices(all).map(({ target }) => target);
  }

  /** Returns a function that gives the files that a fault of `trial` depends on. Only a change in one can mend it. */
  filesBehind(trial: Trial): (fault: LayoutFault) => FileGroup[] {
    const behindHiders = memoize((target: LayoutTarget) =>
      memoize((group: FileGroup) => this.filesBehindHiders(group, target, trial)),
    );
    const known = new Map<string, FileGroup>();
    const filesOf = ({ name, ids }: TextSet, readers: LayoutTarget[]): FileGroup => {
      const key = [name, ...readers.map(({ adapter }) => adapter.id)].join("\n");
      const group = known.get(key) ?? unique(ids().flatMap((id) => readers.flatMap(this.filesThatCouldGive(id))));
      known.set(key, group);
      return group;
    };
    return (fault) => {
      const { id, target, copies } = fault;
      const writers = copies.flatMap(({ placed }) => placed.targets);
      const readers = this.targets.filter((each) => each === target || writers.includes(each.adapter.id));
      const sets = [{ name: id, ids: () => [id] }, ...textsThatSetApart(fault), this.importing];
      const groups = sets.map((set) => filesOf(set, readers));
      return [...groups, ...groups.map(behindHiders(target))].filter(({ length }) => length > 0);
    };
  }

  /** A file that would hide another can be absent only because its writer found its texts elsewhere. */
  private filesBehindHiders(group: FileGroup, target: LayoutTarget, { choices, files }: Trial): FileGroup {
    const absentHiders = group
      .flatMap((path) => hidingPaths(path, target.loadOf(path)))
      .filter((path) => !files.has(path));
    const dropped = absentHiders
      .flatMap((path) => this.byPath.get(path) ?? [])
      .filter(({ by }) => choices.includes(by));
    return unique(dropped.flatMap(({ text, by }) => this.filesThatCouldGive(text.id)(by.target)));
  }

  /** The files from which a target could load a text, and those that could hide any of them. */
  private readonly filesThatCouldGive = memoize((id) =>
    memoize((reader: LayoutTarget) => {
      const paths = unique((this.byText.get(id) ?? []).map(({ path }) => path));
      return paths
        .filter((path) => this.couldLoad(reader, path))
        .flatMap((path) => [path, ...hidingPaths(path, reader.loadOf(path))]);
    }),
  );

  /**
   * Returns a function that gives each way to change what some files hold, in the layout that has `files` and takes the
   * first of `allowed`. However many the files, those ways are few, and each is given once.
   */
  remediesIn(files: TextFiles, allowed: Candidates): (groups: FileGroup[]) => Remedy[] {
    const choices = new Map(firstChoices(allowed).map((choice) => [choice.target, choice]));
    const isChosen = ({ by }: Possibility) => choices.get(by.target) === by;
    const open = new Set(allowed.flat());
    const forFile = memoize((path) => {
      const possible = (this.byPath.get(path) ?? []).filter(({ by }) => open.has(by));
      return [...groupBy(possible, ({ text }) => text.key).values()].flatMap((ways) => {
        const chosen = ways.filter(isChosen);
        const placed = files.get(path)?.texts.get(ways[0].text.key);
        const adds = ({ by, as }: Possibility) =>
          placed?.as !== as && !chosen.some((other) => other.by.target === by.target && other.as === as);
        const additions = ways.filter(adds).map(({ by }) => [choices.get(by.target) as Candidate]);
        return [...this.removals(ways, chosen), ...additions].map((remedy) => this.asKnown(remedy));
      });
    });
    const forGroup = memoize((group: FileGroup) => unique(group.flatMap(forFile)));
    return (groups) => unique(groups.flatMap(forGroup));
  }

  /** One object for all remedies that rule out the same places. */
  private asKnown(remedy: Remedy): Remedy {
    const key = remedy.map((place) => this.candidates.indexOf(place)).join();
    if (!this.remedies.has(key)) this.remedies.set(key, remedy);
    return this.remedies.get(key) ?? remedy;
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
    return Boolean(target.loadOf(path) || this.writersOf(path).has(target) || this.imported.has(path));
  }
}
