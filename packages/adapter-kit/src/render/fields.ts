import type { Resource, Support } from "@xcaf/core";
import { DECLARED_KEYS, getOwn, isRecord, mapValues, mergeDeep } from "@xcaf/core/internal";
import { type Rendering, type Spot, spotOf } from "./notes.js";

type Values = Record<string, unknown>;

/** What becomes of one manifest key. A string is the runtime's key for the same value. */
export type Field<Value, R extends Resource = Resource> =
  | string
  | { dropped: string }
  | {
      /** Left out, `write` returns the keys themselves. */
      key?: string;
      /** Returns undefined to write nothing. */
      write?(value: Value, spot: Spot<R>): unknown;
      /** The way back, for import. Left out, a field with a `key` takes that key's value, unless it is emulated. */
      read?(value: unknown, all: Values): unknown;
      emulated?: string;
    };

/** A mapping from manifest keys to a runtime's, in the order that they are written. */
export type Fields<T, R extends Resource = T extends Resource ? T : Resource> = {
  [Key in keyof T]?: Field<NonNullable<T[Key]>, R>;
};

const NOT_FOR_RUNTIME = ["name", "description", "targets", "except", "native", "output", "imported-from", "dialect"];

const entriesOf = (table: object) => Object.entries(table) as [string, Field<unknown>][];

function supportOf(field: Field<unknown>): Support {
  if (typeof field === "string") return "native";
  if ("dropped" in field) return { level: "dropped", why: field.dropped };
  return field.emulated ? { level: "emulated", why: field.emulated } : "native";
}

/** The `supports` entries that tables imply, by kind. */
export function supportsOf(tables: { [Kind in Resource["kind"]]?: object }): Record<string, Support> {
  return Object.fromEntries(
    Object.entries(tables).flatMap(([kind, table]) => [
      [kind, "native"],
      [`${kind}.native`, "native"],
      ...entriesOf(table)
        .filter(([key]) => DECLARED_KEYS[kind as Resource["kind"]].includes(key))
        .map(([key, field]) => [`${kind}.${key}`, supportOf(field)]),
    ]),
  );
}

/** Maps a part of a resource, such as a hook handler. Core reports dropped keys only at the top, so this does below. */
export function mapFields<T extends object, R extends Resource>(table: Fields<T, R>, source: T, spot: Spot<R>): Values {
  let written: Values = {};
  // What `native` replaces is not translated, so it draws no notes.
  const native = (source as object) === spot.resource ? spot.resource.native : {};
  const isReplaced = (field: Field<unknown, R>) => {
    const value = typeof field === "object" && "key" in field ? getOwn(native, field.key ?? "") : undefined;
    return value !== undefined && !isRecord(value);
  };
  for (const [name, value] of (source as object) === spot.resource ? [] : Object.entries(source)) {
    if (value && !Object.hasOwn(table, name) && !NOT_FOR_RUNTIME.includes(name))
      spot.below(name).drop(value, "It has no such key.");
  }
  for (const name of Object.keys(table)) {
    const value = (source as Values)[name];
    const field = table[name as keyof T] as Field<unknown, R>;
    if (value === undefined || isReplaced(field)) continue;
    if (typeof field === "string") written[field] = value;
    else if ("dropped" in field) {
      if ((source as object) !== spot.resource) spot.below(name).drop(value, field.dropped);
    } else {
      const result = field.write ? field.write(value, spot.below(name)) : field.key && value;
      if (result !== undefined) written = mergeDeep(written, field.key ? { [field.key]: result } : result) as Values;
    }
  }
  return written;
}

const nullsUnset = (value: unknown): unknown => (isRecord(value) ? mapValues(value, nullsUnset) : (value ?? undefined));

export const withNative = (written: object, native: object) => mergeDeep(written, nullsUnset(native)) as Values;

/** A resource's keys as the runtime names them, with its `native` keys laid over them. */
export const writeFields = <R extends Resource>(table: Fields<R, R>, resource: R, rendering: Rendering): Values =>
  withNative(mapFields(table, resource, spotOf(rendering, resource)), resource.native);

/** A runtime's keys as a manifest's, by the same table. */
export function readFields(table: object, keys: Values): Values {
  const entries = entriesOf(table).map(([name, field]) => {
    if (name === "name" || (typeof field === "object" && "dropped" in field)) return [name, undefined];
    const { key, read, emulated } =
      typeof field === "string" ? { key: field, read: undefined, emulated: undefined } : field;
    const value = getOwn(keys, key ?? "") ?? undefined;
    if (read) return [name, key && value === undefined ? undefined : read(value, keys)];
    return [name, emulated ? undefined : value];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined && value !== ""));
}

/** A key that takes only some values, where the runtime would choke on any other. */
export const oneOf = (key: string, allowed: readonly string[]) => ({
  key,
  write: (value: string, spot: Spot) =>
    allowed.includes(value) ? value : spot.drop(value, `It takes ${allowed.join(", ")}.`),
});

/** A list that is left out when it is empty. */
export const listOf = (key: string) => ({ key, write: (items: unknown[]) => (items.length > 0 ? items : undefined) });

/** Passes on these keys of `targets.<target>.provider`. */
export const providerKeys = (...keys: string[]) => ({
  write: (provider: Values) => Object.fromEntries(Object.entries(provider).filter(([key]) => keys.includes(key))),
});

export const positive = (key: string) => ({ key, write: (count: number) => (count > 0 ? count : undefined) });
