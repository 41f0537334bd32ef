import { canonical, groupBy, mapValues } from "../util/collections.js";
import type { ImportItem } from "./gather.js";
import {
  assetFiles,
  manifestText,
  mostPrivate,
  placeKeys,
  safeKeys,
  unlessEmpty,
  type WriteOptions,
  type WrittenSource,
} from "./manifests.js";
import type { KeyValues } from "./values.js";

const joined = (pairs: [string, unknown][]) =>
  mapValues(Object.fromEntries(groupBy(pairs, ([event]) => event)), (group) => group.flatMap(([, list]) => list));

/** Entries by the runtime's events, as they were found. */
export const verbatimHooks = (entries: ImportItem[]): KeyValues =>
  joined(entries.map(({ part }) => [part?.key.at(-1) ?? "", [part?.value]]));

/** One target's hook entries as the keys of one block. An entry with no fields is kept verbatim. */
export function hookKeys(entries: ImportItem[]): { events?: KeyValues; native: KeyValues } {
  return {
    events: unlessEmpty(joined(entries.flatMap(({ fields }) => Object.entries(fields.events ?? {})))),
    native: verbatimHooks(entries.filter(({ fields }) => !fields.events)),
  };
}

/**
 * Each distinct set of hooks gets a file. All are named `default` and so add up, which gives a new target all of them.
 */
export function writeHooks(items: ImportItem[], writing: WriteOptions): WrittenSource[] {
  const blocks = [...groupBy(items, ({ target }) => target).values()].map((entries) => {
    const { events, native } = hookKeys(entries);
    const assets = entries.find((entry) => entry.assets?.length)?.assets;
    return { entries, events, item: { ...entries[0], assets, native, pinned: entries.some(({ pinned }) => pinned) } };
  });
  const alike = groupBy(blocks, ({ events, item }) =>
    canonical([events, item.assets?.map(({ as, content }) => [as, `${content}`])]),
  );
  return [...alike.values()].flatMap((group) => {
    const [{ events, item }] = group;
    const stem = group.map((block) => block.item.target).join("-");
    const keys = {
      dialect: item.target,
      artifacts: item.assets && [stem],
      ...placeKeys(
        group.map((block) => block.item),
        writing,
      ),
      events,
    };
    const entries = group.flatMap((block) => block.entries);
    const safe = safeKeys(keys, { ...mostPrivate(entries), name: "hooks" }, writing);
    const content = manifestText({ kind: "hooks", version: "1.0", name: "default", ...safe }, undefined);
    // Each runtime that had the same hooks goes on calling them directly.
    const overrides = group.slice(1).map((block) => ({
      path: `xcaf/hooks/default/hooks.${block.item.target}.xcaf`,
      content: manifestText({ kind: "hooks", dialect: block.item.target }, undefined),
      items: block.entries,
    }));
    return [
      { path: `xcaf/hooks/default/${stem}.xcaf`, content, items: entries },
      ...overrides,
      ...assetFiles(item, `xcaf/hooks/default/${stem}`, entries),
    ];
  });
}
