// Writes a plugin's resources as xcaf sources.
import { labelOf } from "../adapter/contract.js";
import type { ImportItem } from "../import/gather.js";
import { cleanName } from "../import/group.js";
import { hookKeys } from "../import/hooks.js";
import { importItems } from "../import/import.js";
import { escapeTokens, FOLDERS, manifestText, unlessEmpty } from "../import/manifests.js";
import type { KeyValues } from "../import/values.js";
import type { SourceFile } from "../manifest/source-file.js";
import { KINDS_WITH_BODY } from "../model/kinds.js";
import { getOwn, groupBy, unique } from "../util/collections.js";
import { leaveOut, type PackDraft, type PackPlugin } from "./plugin.js";
import { nativeServerKeys } from "./servers.js";
import { foldedName } from "./writable.js";

/** A source, and the plugin's file that it was made from. */
export type MadeSource = SourceFile & { origin: string };

type PackItem = PackDraft & ImportItem;

/** The names that a resource takes up. Some runtimes have a command only as a skill, and none in a subfolder. */
function placesTakenBy({ kind, name }: PackDraft, skills: Set<string>): string[] {
  const flat = foldedName(name).replaceAll("/", "-");
  if (kind !== "command") return [`${kind} ${flat}`];
  return [`command ${flat}`, `skill ${skills.has(name.replaceAll("/", "-")) ? `${flat}-command` : flat}`];
}

/** The drafts with valid names. Of two that would be written to one file, the first is kept. */
function withOwnNames(drafts: PackDraft[], plugin: PackPlugin): PackDraft[] {
  const named = drafts.map((draft) => ({ ...draft, name: cleanName(draft) }));
  const skills = new Set(named.flatMap(({ kind, name }) => (kind === "skill" ? name : [])));
  const owners = new Map<string, string>();
  return named.flatMap((draft) => {
    const places = draft.kind === "hooks" ? [] : placesTakenBy(draft, skills);
    const owner = places.map((place) => owners.get(place)).find(Boolean);
    if (owner) return leaveOut(plugin, draft.origin, `the name "${draft.name}" is taken, by ${owner}`);
    for (const place of places) owners.set(place, draft.origin);
    return draft;
  });
}

/** Import compiles each draft for its own runtime. That finds the keys with no field, and what cannot be compiled. */
function fitted(drafts: PackDraft[], plugin: PackPlugin): PackItem[] {
  const target = plugin.adapter.id;
  // Assets are copied as they are, so they need no trial.
  const items = drafts.map((draft): PackItem => ({ ...draft, target, native: {}, assets: undefined }));
  const files = drafts.flatMap(({ file }) => file ?? []);
  const { items: kept, refused } = importItems({ sources: [plugin], items, files, targets: [target] });
  const isKept = new Set(kept);
  const refusals = groupBy(refused, ({ path }) => path);
  return items.flatMap((item, index) => {
    if (isKept.has(item)) return { ...item, assets: drafts[index]?.assets };
    const place = item.part ? `${item.path}#${item.part.key.join(".")}` : item.path;
    const why = refusals.get(place)?.[0].why ?? "";
    return leaveOut(plugin, item.origin, item.part ? `${item.part.key.at(-1)}: ${why}` : why);
  });
}

function nativeKeysOf({ kind, native, fields }: PackItem): KeyValues {
  if (kind === "mcp") return nativeServerKeys(native, fields);
  // A null takes away a key that the rendering adds, such as a skill's name. A pack's file need not come back as it was.
  return Object.fromEntries(Object.entries(native).filter(([, value]) => value !== null));
}

function resourceSources(item: PackItem): MadeSource[] {
  const { kind, name, target, fields, body = "", assets = [], origin } = item;
  const folder = `xcaf/${getOwn<string>(FOLDERS, kind)}/${name}`;
  const native = unlessEmpty(nativeKeysOf(item));
  const keys = {
    ...fields,
    artifacts: unlessEmpty(unique(assets.map(({ as }) => as.split("/")[0]))),
    native: native && { [target]: native },
  };
  const header = { kind, version: "1.0", name, ...escapeTokens(keys, kind === "mcp") };
  const content = manifestText(header, KINDS_WITH_BODY.includes(kind) ? escapeTokens(body) : undefined);
  return [
    { path: `${folder}/${kind}.xcaf`, content, origin },
    ...assets.map(({ as, path, ...file }) => ({ ...file, path: `${folder}/${as}`, origin: path })),
  ];
}

function hookSources(entries: PackItem[], plugin: PackPlugin): MadeSource[] {
  const [first] = entries;
  if (!first) return [];
  for (const { origin, part } of entries.filter(({ fields }) => !fields.events)) {
    const why = `only ${labelOf(plugin.adapter)} gets a hook at ${part?.key.at(-1)}, whose event or keys the others lack`;
    leaveOut(plugin, origin, why);
  }
  const { events, native } = hookKeys(entries);
  const keys = { dialect: first.target, native: unlessEmpty(native) && { [first.target]: native }, events };
  const content = manifestText({ kind: "hooks", version: "1.0", name: "default", ...escapeTokens(keys) }, undefined);
  return [{ path: "xcaf/hooks/default/hooks.xcaf", content, origin: first.origin }];
}

export function sourcesOf(drafts: PackDraft[], plugin: PackPlugin): MadeSource[] {
  const items = drafts.length > 0 ? fitted(withOwnNames(drafts, plugin), plugin) : [];
  const hooks = items.filter(({ kind }) => kind === "hooks");
  return [...items.filter(({ kind }) => kind !== "hooks").flatMap(resourceSources), ...hookSources(hooks, plugin)];
}
