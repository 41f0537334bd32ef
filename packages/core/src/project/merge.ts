import type { Manifest, Origin } from "../model/kinds.js";
import { canonical, getOwn, isRecord, mapValues, unique, uniqueBy } from "../util/collections.js";

type Values = Record<string, unknown>;

const EVENT_MAPS = ["events", "hooks"];
const KEYED_MAPS = ["env", "headers", "oauth", "metadata", "enabled-plugins", "mcp-servers", "output"];
const IDENTITY = ["kind", "name", "body", "assets", "origin"];

const differ = (a: unknown, b: unknown) => a !== undefined && canonical(a) !== canonical(b);

/** Joins maps at every depth; elsewhere the later value wins. */
export function mergeDeep(base: unknown, later: unknown): unknown {
  if (!isRecord(base) || !isRecord(later)) return later;
  const merged = Object.entries(later).map(([key, value]) => [key, mergeDeep(getOwn(base, key), value)]);
  return { ...base, ...Object.fromEntries(merged) };
}

function joinOrigins(base: Origin, later: Origin, laterKeys: string[]): Origin {
  const setterOf = (key: string) => (laterKeys.includes(key) ? later : base);
  return {
    ...base,
    files: unique([...base.files, ...later.files]),
    at: (path = []) => setterOf(String(path[0])).at(path),
    pathInHeader: (key) => setterOf(key).pathInHeader?.(key) ?? [key],
    inBody: (piece) => later.inBody?.(piece) ?? base.inBody?.(piece),
  };
}

const dialectOf = (block: object) => (block as Partial<Manifest<"hooks">>).dialect;

/** Moves a hooks block's dialect to its groups, so that they keep it beside the groups of another. */
function withDialectInGroups<T extends Manifest>(block: T): T {
  const { dialect, ...rest } = block as Manifest<"hooks">;
  if (!dialect) return block;
  const events = mapValues(rest.events ?? {}, (groups) => groups.map((group) => ({ dialect, ...group })));
  return { ...rest, events } as Manifest as T;
}

/**
 * Joins two blocks of one name: events are concatenated, lists and maps united. `conflicts` names each key that
 * both set differently, where the later value is the one kept.
 */
export function combine<T extends Manifest>(base: T, later: T): { combined: T; conflicts: string[][] } {
  if (dialectOf(base) !== dialectOf(later)) return combine(withDialectInGroups(base), withDialectInGroups(later));
  const conflicts: string[][] = [];
  const join = (key: string, first: unknown, second: unknown): unknown => {
    if (Array.isArray(first) && Array.isArray(second)) return unique([...first, ...second]);
    if (["targets", "native", "imported-from"].includes(key)) return mergeDeep(first, second);
    if (isRecord(first) && isRecord(second) && [...EVENT_MAPS, ...KEYED_MAPS].includes(key)) {
      const entries = Object.entries(second).map(([name, value]) => {
        const earlier = getOwn(first, name);
        if (EVENT_MAPS.includes(key)) return [name, [earlier ?? [], value].flat()];
        if (differ(earlier, value)) conflicts.push([key, name]);
        return [name, value];
      });
      return { ...first, ...Object.fromEntries(entries) };
    }
    if (key !== "description" && differ(first, second)) conflicts.push([key]);
    return second;
  };
  const fields = Object.entries(later).filter(([key]) => !IDENTITY.includes(key));
  const joined = Object.fromEntries(
    fields.map(([key, value]) => [key, join(key, getOwn<unknown>({ ...base }, key), value)]),
  );
  const origin = joinOrigins(base.origin, later.origin, Object.keys(joined));
  return { combined: { ...base, ...joined, assets: [...base.assets, ...later.assets], origin }, conflicts };
}

/** Joins maps at every depth, and unites lists. The path of each other value that differs goes in `conflicts`. */
function unite(base: unknown, later: unknown, path: string[], conflicts: string[][]): unknown {
  if (Array.isArray(base) && Array.isArray(later)) return uniqueBy([...base, ...later], canonical);
  if (isRecord(base) && isRecord(later))
    return { ...base, ...mapValues(later, (value, key) => unite(getOwn(base, key), value, [...path, key], conflicts)) };
  if (differ(base, later)) conflicts.push(path);
  return later;
}

const NESTED_KEYS = ["permissions", "sandbox", "native"];

/** `combine` for blocks that different people wrote, where neither's denials may take the place of the other's. */
export function addUp<T extends Manifest>(base: T, later: T): { combined: T; conflicts: string[][] } {
  const { combined, conflicts: all } = combine(base, later);
  const conflicts = all.filter(([key = ""]) => !NESTED_KEYS.includes(key));
  const united = NESTED_KEYS.filter((key) => key in base && key in later).map((key) => [
    key,
    unite(Reflect.get(base, key), Reflect.get(later, key), [key], conflicts),
  ]);
  return { combined: { ...combined, ...Object.fromEntries(united) }, conflicts };
}

/** Lays a per-target override over its base. `cleared` names the keys that it sets to null. */
export function override<T extends Manifest>(
  base: T,
  fields: Values,
  cleared: string[],
  body: string,
  origin: Origin,
): T {
  // Beside events of its own, an override's dialect is for those events.
  const merged: Values = { ...(fields.dialect && fields.events ? withDialectInGroups(base) : base) };
  for (const key of cleared) delete merged[key];
  // Paths belong to `path-glob`, so another activation leaves the base's behind.
  if (base.kind === "rule" && fields.activation && fields.activation !== "path-glob") delete merged.paths;
  for (const [key, value] of Object.entries(fields)) {
    if (Array.isArray(value) && value.length === 0) delete merged[key];
    else if (key === "targets" || key === "native") merged[key] = mergeDeep(merged[key], value);
    else if (![...EVENT_MAPS, ...KEYED_MAPS].includes(key)) merged[key] = value;
    else merged[key] = { ...(merged[key] as Values), ...(value as Values) };
  }
  const joined = joinOrigins(base.origin, origin, Object.keys(fields));
  return { ...merged, name: base.name, body: body || base.body, origin: joined } as T;
}
