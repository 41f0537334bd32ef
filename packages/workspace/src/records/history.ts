import { getOwn, unique } from "@xcaf/core/internal";
import { type Applied, type Journal, NO_STATE, type State, type Sum } from "./formats.js";

/** What has been applied to an output root, by this machine (`state`, `journal`) or by anyone (`sum`). */
export interface History {
  state: State;
  journal?: Journal;
  sum?: Sum;
}

export const NO_HISTORY: History = { state: NO_STATE };

/** What this machine knows, newest first: any unfinished runs, then the last finished one. */
export const localStates = ({ journal, state }: History): State[] => [...(journal?.pending ?? []), state];

/** The targets that have outputs here, by any record. */
export const appliedTargets = (history: History): string[] =>
  unique([...localStates(history), history.sum].flatMap((record) => Object.keys(record?.targets ?? {}))).sort();

/**
 * The record that describes a target's outputs: this machine's state or, where the outputs came with the repository,
 * xcaf.sum. With no `target`, the state counts if it has any.
 */
export function currentRecord({ state, sum }: History, target?: string): State | Sum | undefined {
  const isAppliedHere = target ? getOwn(state.targets, target) : Object.keys(state.targets).length > 0;
  return isAppliedHere ? state : sum;
}

/** How the first of `targets` that this machine has applied was last applied. */
export const lastApply = ({ state }: History, targets: string[]): Partial<Applied> =>
  targets.map((id) => getOwn(state.targets, id)).find(Boolean) ?? {};

export const wasAppliedUnlisted = (history: History, target: string): boolean =>
  localStates(history)
    .map(({ targets }) => getOwn(targets, target))
    .find(Boolean)?.unlisted === true;

/** Whether a run that was killed had begun to change this target. */
export function isInterrupted({ state, journal }: History, target: string): boolean {
  const finished = getOwn(state.targets, target);
  const begun = (journal?.pending ?? []).map(({ targets }) => getOwn(targets, target));
  return begun.some((each) => each?.at !== finished?.at || each?.blueprint !== finished?.blueprint);
}
