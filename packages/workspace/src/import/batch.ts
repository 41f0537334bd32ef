// Carries edits back in rounds. A round takes the edits whose sources no earlier edit is changing, and checks them all
// against one compile.
import type { Diagnostic } from "@xcaf/core";
import { isSameContent, unique } from "@xcaf/core/internal";
import type { VariationBuild } from "../build/all-builds.js";
import { Stop } from "../diagnostics/problems.js";
import { EditRefused } from "./patch.js";
import {
  checkpoint,
  type Edit,
  type EditedSources,
  type Outcome,
  type OutputView,
  refusalFor,
} from "./pending-edit.js";
import type { SourceEdit } from "./sources.js";

/** An edit that is in the sources, and has yet to be checked. */
interface Unchecked<Result> {
  edit: Edit<Result>;
  writes: SourceEdit[];
  check(recompiled: VariationBuild): Result;
}

type Builds = Map<VariationBuild, VariationBuild>;

/** The edits of a batch may have affected each other. */
export class Doubt extends Error {}

const pathsOf = (writes: SourceEdit[]) => unique(writes.map(({ path }) => path));
const hasSameSources = (a: OutputView, b: OutputView) => a.sources.join("\n") === b.sources.join("\n");

export class Batch<Result> {
  private readonly outcomes = new Map<Edit<Result>, Outcome<Result>>();
  private readonly writes = new Map<Edit<Result>, SourceEdit[]>();
  /** What the sources gave for each edit when the round began. */
  private before = new Map<Edit<Result>, OutputView>();
  /** How many edits of this round have each source behind them. */
  private readonly uses = new Map<string, number>();
  /** An edit has gone ahead of an earlier one that had to wait. */
  private isOutOfOrder = false;

  constructor(
    private readonly edits: Edit<Result>[],
    private readonly sources: EditedSources,
  ) {}

  /** Throws a `Doubt`, after which the sources have to be put back. */
  async run(): Promise<Outcome<Result>[]> {
    const { changes, secrets, hasReferences } = this.sources;
    const [mark, secretCount] = [changes.mark(), secrets.secrets.length];
    let anyHasReferences = false;
    for (let pending = this.edits; pending.length > 0; ) {
      pending = await this.round(pending);
      anyHasReferences ||= [...this.before.values()].some(({ sources }) => hasReferences(sources));
      // The first edit to find a secret names it, and a reference reads what the earlier edits have left.
      if (this.isOutOfOrder && (anyHasReferences || secrets.secrets.length > secretCount)) throw new Doubt();
    }
    changes.listInOrder(mark, pathsOf(this.edits.flatMap((edit) => this.writes.get(edit) ?? [])));
    return this.edits.map((edit) => this.outcomes.get(edit) as Outcome<Result>);
  }

  /** Settles the edits that have no changed source in common with an earlier one, and returns the rest. */
  private async round(pending: Edit<Result>[]): Promise<Edit<Result>[]> {
    const builds = await this.compileClean(pending);
    this.before = new Map(pending.map((edit) => [edit, renderedIn(builds, edit)]));
    const { unchecked, waiting } = this.carry(pending, builds);
    await this.check(unchecked);

    const refused = pending.filter((edit) => this.outcomes.get(edit)?.kind === "refused");
    const lastSettled = pending.findLastIndex((edit) => this.outcomes.has(edit));
    const overtaken = pending.slice(0, lastSettled).filter((edit) => !this.outcomes.has(edit));
    this.isOutOfOrder ||= overtaken.length > 0;
    const after = await this.compileClean([...refused, ...overtaken]);
    const isUnaffected = (edit: Edit<Result>) => {
      const [was, is] = [this.renderedBefore(edit), renderedIn(after, edit)];
      return hasSameSources(was, is) && isSameContent(was.content, is.content);
    };
    const keepsItsSources = (edit: Edit<Result>) => hasSameSources(this.renderedBefore(edit), renderedIn(after, edit));
    if (!refused.every(isUnaffected) || !overtaken.every(keepsItsSources)) throw new Doubt();
    return waiting;
  }

  private carry(pending: Edit<Result>[], builds: Builds) {
    const { changes } = this.sources;
    const unchecked: Unchecked<Result>[] = [];
    const waiting: Edit<Result>[] = [];
    /** The sources that this round has changed, or that a waiting edit may change. */
    const changing = new Set<string>();
    this.uses.clear();

    /** False if the edit has to wait for the next round. */
    const start = (edit: Edit<Result>, sources: string[]): boolean => {
      if (!edit.isPrepared && sources.some((path) => changing.has(path))) return false;
      const [mark, undoAll] = [changes.mark(), checkpoint(this.sources)];
      try {
        const check = edit.carry(builds.get(edit.of) as VariationBuild);
        const writes = changes.writesSince(mark);
        if (!edit.isPrepared && writes.some(({ path }) => this.uses.has(path))) {
          undoAll();
          return false;
        }
        unchecked.push({ edit, writes, check });
      } catch (error) {
        this.outcomes.set(edit, refusalFor(error));
        changes.undo(changes.writesSince(mark));
      }
      const written = pathsOf(changes.writesSince(mark));
      for (const path of written) changing.add(path);
      for (const path of unique([...sources, ...written])) this.uses.set(path, (this.uses.get(path) ?? 0) + 1);
      return true;
    };

    for (const edit of pending) {
      const { sources } = this.renderedBefore(edit);
      if (start(edit, sources)) continue;
      waiting.push(edit);
      for (const path of sources) changing.add(path);
    }
    return { unchecked, waiting };
  }

  /** Takes out the edits that fail, until the rest pass on the very sources that they leave. */
  private async check(unchecked: Unchecked<Result>[]): Promise<void> {
    const { builds, errors } = await this.compile(unchecked.map(({ edit }) => edit));
    const outcomes = errors.size > 0 ? blame(unchecked, errors) : unchecked.map((each) => this.outcomeOf(each, builds));
    const rest: Unchecked<Result>[] = [];
    for (const [index, each] of unchecked.entries()) {
      const outcome = outcomes[index];
      if (outcome) this.outcomes.set(each.edit, outcome);
      if (outcome?.kind === "refused") this.takeOut(each);
      else rest.push(each);
    }
    if (rest.length < unchecked.length) return this.check(rest);
    for (const { edit, writes } of rest) this.writes.set(edit, writes);
  }

  private outcomeOf({ edit, check }: Unchecked<Result>, builds: Builds): Outcome<Result> {
    try {
      return { kind: "carried", result: check(builds.get(edit.of) as VariationBuild) };
    } catch (error) {
      // Another edit may have changed the layout.
      const hasMoved = !hasSameSources(this.renderedBefore(edit), renderedIn(builds, edit));
      if (hasMoved && error instanceof EditRefused) throw new Doubt();
      return refusalFor(error);
    }
  }

  /** A failure is an edit's own only if no other edit can have had a part in it. */
  private takeOut({ edit, writes }: Unchecked<Result>): void {
    const { changes, hasReferences } = this.sources;
    const { sources } = this.renderedBefore(edit);
    const isShared = (path: string) => this.uses.get(path) !== 1;
    if (hasReferences(sources) || [...pathsOf(writes), ...(edit.isPrepared ? sources : [])].some(isShared))
      throw new Doubt();
    changes.undo(writes);
  }

  private renderedBefore = (edit: Edit<Result>) => this.before.get(edit) as OutputView;

  private async compile(edits: Edit<Result>[]) {
    const builds: Builds = new Map();
    const errors = new Map<VariationBuild, Diagnostic[]>();
    for (const of of unique(edits.map((edit) => edit.of))) {
      try {
        builds.set(of, await this.sources.compile(of));
      } catch (error) {
        if (!(error instanceof Stop)) throw error;
        errors.set(of, error.diagnostics);
      }
    }
    return { builds, errors };
  }

  private async compileClean(edits: Edit<Result>[]): Promise<Builds> {
    const { builds, errors } = await this.compile(edits);
    if (errors.size > 0) throw new Doubt();
    return builds;
  }
}

const renderedIn = (builds: Builds, edit: Edit<unknown>) => edit.renderedIn(builds.get(edit.of) as VariationBuild);

/** Refuses each edit that has an error in a source that it changed. The others have no outcome yet. */
function blame(
  unchecked: Unchecked<unknown>[],
  errors: Map<VariationBuild, Diagnostic[]>,
): (Outcome<never> | undefined)[] {
  const writers = new Map(unchecked.flatMap((each) => each.writes.map(({ path }) => [path, each] as const)));
  // An error with no line is about an output, and names only the first of its sources.
  const writerOf = ({ file = "", line }: Diagnostic) => (line === undefined ? undefined : writers.get(file));
  const firstErrors = new Map<Unchecked<unknown> | undefined, Diagnostic>();
  for (const [of, found] of errors) {
    for (const error of found) {
      const writer = writerOf(error);
      if (writer?.edit.of === of && !firstErrors.has(writer)) firstErrors.set(writer, error);
    }
  }
  const isExplained = (error: Diagnostic) => firstErrors.has(writerOf(error));
  if (![...errors.values()].flat().every(isExplained)) throw new Doubt();
  return unchecked.map((each) => {
    const error = firstErrors.get(each);
    return error && { kind: "refused", why: error.message };
  });
}
