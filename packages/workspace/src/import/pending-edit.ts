// An edit of an output, on its way back to the sources.
import type { SecretStore } from "@xcaf/core/internal";
import type { VariationBuild } from "../build/all-builds.js";
import { Stop } from "../diagnostics/problems.js";
import { EditRefused } from "./patch.js";
import type { SourceChanges } from "./sources.js";

/** What a build gives in the place of an edit. */
export interface OutputView {
  sources: string[];
  content: string | Uint8Array;
}

export interface Edit<Result> {
  /** The build that the edited output came from. */
  of: VariationBuild;
  /** Its changes were worked out beforehand, so it need not wait for a compile of earlier ones. */
  isPrepared?: boolean;
  renderedIn(compiled: VariationBuild): OutputView;
  /** Changes the sources, and returns the check of what they then give. Both may throw an `EditRefused`. */
  carry(compiled: VariationBuild): (recompiled: VariationBuild) => Result;
}

type Refusal = { kind: "refused"; why: string };

export type Outcome<Result> = { kind: "carried"; result: Result } | Refusal;

/** The sources while edits go into them. */
export interface EditedSources {
  changes: SourceChanges;
  secrets: SecretStore;
  /** A build again, with the edits so far. It throws a `Stop` if they have errors. */
  compile(of: VariationBuild): Promise<VariationBuild>;
  /** Whether one of these sources may take a value from another resource. */
  hasReferences(sources: string[]): boolean;
}

export function refusalFor(error: unknown): Refusal {
  if (error instanceof EditRefused || error instanceof Stop) return { kind: "refused", why: error.message };
  throw error;
}

/** Returns a function that undoes all that happens after this call. */
export function checkpoint({ changes, secrets: { secrets } }: EditedSources): () => void {
  const [mark, secretCount] = [changes.mark(), secrets.length];
  return () => {
    changes.undo(changes.writesSince(mark));
    secrets.length = secretCount;
  };
}
