import { getOwn, isRecord, mergeDeep } from "@xcaf/core/internal";
import type { Spot } from "./notes.js";

type Values = Record<string, unknown>;

export interface OauthKeys {
  /** For each of the language's keys, such as `client-id`, its place in a server's entry, with dots between the steps. */
  places: Record<string, string>;
  /** The runtime takes its scopes as one text, with spaces between them, and not as a list. */
  joinsScopes?: boolean;
  /** The map that any other key goes in, in camelCase. Left out, such a key is dropped with a note. */
  rest?: string;
}

export const camelCase = (key: string) => key.replace(/[-_](\w)/g, (_, letter: string) => letter.toUpperCase());

const languageKey = (key: string) =>
  key === "scope" ? "scopes" : camelCase(key).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

function typed(key: string, value: string, { joinsScopes }: OauthKeys): unknown {
  const scopes = () => value.split(/[ ,]+/).filter(Boolean);
  if (key === "scopes") return joinsScopes ? scopes().join(" ") : scopes();
  if (/(^|-)port$/.test(key) && /^\d+$/.test(value)) return Number(value);
  return /^(true|false)$/.test(value) ? value === "true" : value;
}

/** The `oauth` of a server, for a runtime that keeps those options in these places. */
export const oauthField = (keys: OauthKeys) => ({
  write(oauth: Record<string, string>, spot: Spot): Values {
    let written: Values = {};
    for (const [name, value] of Object.entries(oauth)) {
      const key = languageKey(name);
      const place = getOwn(keys.places, key)?.split(".") ?? (keys.rest && [keys.rest, camelCase(name)]);
      if (!place) spot.drop(name, "It has no such option.");
      else {
        const nested = place.reduceRight((inner, step) => ({ [step]: inner }), typed(key, value, keys));
        written = mergeDeep(written, nested) as Values;
      }
    }
    return written;
  },
  read(_: unknown, entry: Values): Values | undefined {
    const options = Object.entries(keys.places).flatMap(([key, place]) => {
      const value = place
        .split(".")
        .reduce<unknown>((inner, step) => (isRecord(inner) ? getOwn(inner, step) : undefined), entry);
      return value === undefined || value === null || isRecord(value) ? [] : [[key, [value].flat().join(" ")]];
    });
    return options.length > 0 ? Object.fromEntries(options) : undefined;
  },
});
