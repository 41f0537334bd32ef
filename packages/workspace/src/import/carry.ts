// Carries many edits back with few compiles. The result is that of carrying them one by one, with a compile after each:
// edits that cannot affect each other share a compile, and a batch that leaves a doubt is undone and split in two.
import { Batch, Doubt } from "./batch.js";
import { checkpoint, type Edit, type EditedSources, type Outcome, refusalFor } from "./pending-edit.js";

/** If the edit is refused, or the sources then have errors, they stay as they were. */
async function carryAlone<Result>(edit: Edit<Result>, { changes, compile }: EditedSources): Promise<Outcome<Result>> {
  const mark = changes.mark();
  try {
    const check = edit.carry(await compile(edit.of));
    return { kind: "carried", result: check(await compile(edit.of)) };
  } catch (error) {
    changes.undo(changes.writesSince(mark));
    return refusalFor(error);
  }
}

/** The outcome of each edit, in order. */
export async function carryEdits<Result>(edits: Edit<Result>[], sources: EditedSources): Promise<Outcome<Result>[]> {
  const [first] = edits;
  if (first && edits.length === 1) return [await carryAlone(first, sources)];
  const undoAll = checkpoint(sources);
  try {
    return await new Batch(edits, sources).run();
  } catch (error) {
    if (!(error instanceof Doubt)) throw error;
  }
  undoAll();
  const half = edits.length >> 1;
  const earlier = await carryEdits(edits.slice(0, half), sources);
  return [...earlier, ...(await carryEdits(edits.slice(half), sources))];
}
