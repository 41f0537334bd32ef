import type { Ledger } from "@xcaf/core";
import { groupBy, mapValues, sortBy, unique } from "@xcaf/core/internal";
import { isRelayable } from "@xcaf/relay/internal";
import { hashOfValue } from "../disk/content.js";
import type { Ownership, Sum } from "../records/formats.js";
import { idOf } from "./claim-records.js";

/** The part of a record that belongs to the targets which `keeps` accepts. */
function restrict({ files, sharedFiles }: Ownership, keeps: (target: string) => boolean): Ownership {
  const owned = <T extends { targets: string[] }>(record: T): T[] => {
    const targets = record.targets.filter(keeps);
    return targets.length > 0 ? [{ ...record, targets }] : [];
  };
  const shared = Object.entries(sharedFiles).map(
    ([path, record]) => [path, { ...record, claims: record.claims.flatMap(owned) }] as const,
  );
  return {
    files: Object.fromEntries(
      Object.entries(files).flatMap(([path, record]) => owned(record).map((kept) => [path, kept])),
    ),
    sharedFiles: Object.fromEntries(shared.filter(([, { claims }]) => claims.length > 0)),
  };
}

const withAllTargets = <T extends { targets: string[] }>(records: [T, ...T[]]): T => ({
  ...records[0],
  targets: unique(records.flatMap(({ targets }) => targets)).sort(),
});

/**
 * xcaf.sum with the entries of `replaced` swapped for those that `ledgers` have in `next`. Undefined when no target
 * is left in it.
 */
export function nextSum(old: Sum | undefined, replaced: string[], ledgers: Ledger[], next: Ownership): Sum | undefined {
  const fresh = restrict(next, (target) => ledgers.some((ledger) => ledger.target === target));
  const kept = restrict(old ?? { files: {}, sharedFiles: {} }, (target) => !replaced.includes(target));
  const both = <T>(pick: (part: Ownership) => Record<string, T>) =>
    mapValues(
      Object.fromEntries(
        groupBy(
          [fresh, kept].flatMap((part) => Object.entries(pick(part))),
          ([path]) => path,
        ),
      ),
      (pairs) => pairs.map(([, record]) => record) as [T, ...T[]],
    );
  const targets = Object.fromEntries([
    ...Object.entries(old?.targets ?? {}).filter(([target]) => !replaced.includes(target)),
    ...ledgers.map(({ target, texts, restrictions }) => [
      target,
      {
        instructions: hashOfValue(texts.filter(isRelayable).map(({ id, text }) => [id, text])),
        restrictions: restrictions.length > 0 ? restrictions : undefined,
      },
    ]),
  ]);
  if (Object.keys(targets).length === 0) return undefined;
  return {
    version: 1,
    targets,
    files: mapValues(
      both(({ files }) => files),
      withAllTargets,
    ),
    sharedFiles: mapValues(
      both(({ sharedFiles }) => sharedFiles),
      (records) => {
        const claims = [
          ...groupBy(
            records.flatMap((record) => record.claims),
            idOf,
          ).values(),
        ].map(withAllTargets);
        return { ...records[0], claims: sortBy(claims, idOf).map(({ original: _original, ...claim }) => claim) };
      },
    ),
  };
}
