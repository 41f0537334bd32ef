import type { Stage } from "../lab/stage.js";

export type Value = string | number | boolean | null;

/** One entry of a boundary record, or the reason why there is none. */
export interface Finding {
  /** Its path in boundary.json, such as `surfaces.context.subagent` or `limits.depth`. */
  id: string;
  value?: Value;
  note?: string;
  inconclusive?: string;
}

/** The checks that make an experiment valid. A key words the check's failure, and its value is truthy if it passed. */
export type Controls = Record<string, unknown>;

/** Returns a function that turns a result into a finding, unless it is missing or one of its controls has failed. */
export const judgeOn =
  (...stages: Pick<Stage, "controls" | "trouble">[]) =>
  (id: string, value: Value | undefined, controls: Controls, note?: string): Finding => {
    const all = [...Object.entries(controls), ...stages.flatMap((stage) => Object.entries(stage.controls))];
    const [failed] = all.find(([, held]) => !held) ?? [];
    if (!failed && value !== undefined) return { id, value, note };
    const trouble = stages.find((stage) => stage.trouble)?.trouble;
    const why = failed ? `${failed}, so a control failed.` : "Neither version was seen.";
    return { id, inconclusive: trouble ? `${why} A session ended early: ${trouble}` : why };
  };
