import { closest, distance } from "fastest-levenshtein";
import { mapValues, uniqueBy } from "../util/collections.js";

export type Severity = "error" | "warning" | "info";

export interface Location {
  file: string;
  /** From 1. */
  line?: number;
  /** From 1. */
  column?: number;
  /** The text of that line. */
  source?: string;
}

export interface Diagnostic extends Partial<Location> {
  /** Stable across releases. */
  code: string;
  severity: Severity;
  message: string;
  remedy: string;
  /** Set when it holds for one target only. */
  target?: string;
  /** The runtime will allow something that a manifest forbids. */
  restriction?: boolean;
  /** The project lists this warning under `accept`. */
  accepted?: boolean;
  /** An earlier apply in this checkout has shown this warning. */
  seen?: boolean;
}

type Wording = [message: string, remedy: string];
type Entry<Facts extends unknown[]> = [Severity, (...facts: Facts) => Wording];
type Catalogue<Entries> = {
  [Code in keyof Entries]: Entries[Code] extends Entry<infer Facts>
    ? (at: Location | undefined, ...facts: Facts) => Diagnostic
    : never;
};

/** Turns a table of codes and wordings into functions that make diagnostics. */
export function catalogue<Entries extends Record<string, Entry<never[]>>>(entries: Entries): Catalogue<Entries> {
  return mapValues(entries, ([severity, word], code) => {
    const make = (at: Location | undefined, ...facts: never[]) => {
      const [message, remedy] = word(...facts);
      return { code, severity, message, remedy, ...at };
    };
    // The reference page takes the names of the facts from `word`.
    return Object.assign(make, { word, severity });
  }) as unknown as Catalogue<Entries>;
}

/** Each code of these catalogues, with its severity. */
export const severitiesIn = (...catalogues: object[]): Map<string, Severity> =>
  new Map(catalogues.flatMap(Object.entries).map(([code, { severity }]) => [code, severity]));

export const hasErrors = (diagnostics: readonly Diagnostic[]): boolean =>
  diagnostics.some(({ severity }) => severity === "error");

/** An adapter may give such a warning a code of its own, or use the usual code without the flag. */
export const isRestriction = ({ code, restriction }: Pick<Diagnostic, "code" | "restriction">): boolean =>
  restriction === true || code === "RESTRICTION_UNENFORCED";

export const withoutRepeats = (diagnostics: Diagnostic[]): Diagnostic[] =>
  uniqueBy(diagnostics, ({ code, file, line, column, message }) => `${code} ${file}:${line}:${column} ${message}`);

const LISTED_CHOICES = 20;

/** "Did you mean ...?" for a near miss, otherwise the choices. */
export function suggest(word: string, among: Iterable<string>, whenNone = "There are none yet: define it."): string {
  const choices = [...among];
  if (choices.length === 0) return whenNone;
  const typed = word.slice(0, 200).toLowerCase();
  const lowered = choices.map((choice) => choice.toLowerCase());
  const nearest = closest(typed, lowered);
  if (distance(typed, nearest) <= Math.max(2, typed.length / 3)) {
    return `Did you mean "${choices[lowered.indexOf(nearest)]}"?`;
  }
  const more = choices.length > LISTED_CHOICES ? ", ..." : ".";
  return `Use one of: ${choices.slice(0, LISTED_CHOICES).join(", ")}${more}`;
}

const SHOWN_COLUMNS = 400;

/** A file's faults come in a row, and mostly in order, so counting lines goes on from the last one. */
let last = { text: "", start: 0, line: 1 };

export function locate(file: string, text: string, offset: number): Location {
  const start = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  const from = last.start <= start && last.text === text ? last : { start: 0, line: 1 };
  let { line } = from;
  for (let at = text.indexOf("\n", from.start); at !== -1 && at < start; at = text.indexOf("\n", at + 1)) line++;
  last = { text, start, line };
  const [source = ""] = text.slice(start, start + SHOWN_COLUMNS).split("\n", 1);
  return { file, line, column: offset - start + 1, source };
}
