import type { Adapter, Build, Ledger, RelayData } from "@xcaf/core";
import { groupBy, isRelayable, mapValues, own, sortBy, unique } from "@xcaf/core/internal";
import { hashOf, hashOfValue } from "../content.js";
import type { Disk } from "../disk.js";
import type { Ownership, Sum } from "../records/formats.js";
import { idOf } from "./claims.js";
import type { Draft } from "./types.js";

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

/** What the relay needs to know of one target, and how it can tell that this is still true. */
export function relayDataOf(
  adapter: Adapter,
  build: Build,
  sum: Sum | undefined,
  draft: Draft,
  disk: Disk,
): RelayData | undefined {
  const ledger = build.ledgers.find(({ target }) => target === adapter.id);
  if (!ledger?.relayed || !adapter.relay) return undefined;
  const texts = ledger.texts.filter(isRelayable);
  const present = texts
    .filter(({ always }) => always)
    .flatMap(({ files }) => files)
    .flatMap((path) => {
      const record = own(draft.next.files, path);
      return record ? [[path, record.adopted ?? record.rendered]] : [];
    });
  // A checkout brings back the baseline's files.
  const absent = Object.entries(sum?.files ?? {})
    .filter(
      ([path, { targets, surface }]) =>
        targets.includes(adapter.id) && ["context", "rule"].includes(surface) && !own(draft.next.files, path),
    )
    .filter(
      ([path]) =>
        disk.inspect(path).kind === "missing" || draft.steps.get(disk.inspect(path).real)?.action === "delete",
    )
    .map(([path]) => [path, null]);
  return {
    version: 1,
    blueprint: build.blueprint,
    relay: adapter.relay,
    texts: texts.map(({ id, text, files, always, locked }) => ({
      id,
      hash: hashOf(text).slice(7, 23),
      text,
      files,
      always,
      locked,
    })),
    subagents: mapValues(ledger.subagents, ({ start, passedBy }) => (passedBy ? "passed-by" : start)),
    otherSubagents: ledger.otherSubagents,
    witnesses: Object.fromEntries([...absent, ...present]),
    baseline: own(sum?.targets, adapter.id)?.instructions,
  };
}
