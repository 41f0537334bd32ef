import { canonical } from "@xcaf/core/internal";
import type { ClaimRecord } from "../records/formats.js";

/** `expected` is false for a claim that only xcaf.sum lists, and that a switch has since released. */
export type RecordedClaim = ClaimRecord & { expected: boolean };

/** A key is identified by its path. A list entry has no name, so its value is part of its identity. */
export const idOf = ({ key, entry, hash }: Pick<ClaimRecord, "key" | "entry" | "hash">): string =>
  canonical(entry ? [key, hash] : key);

/** Equal for two claims only if their values are too. */
export const versionOf = (claim: Pick<ClaimRecord, "key" | "entry" | "hash">): string => idOf(claim) + claim.hash;
