import { isRecord } from "../util/collections.js";
import type { SecretVariable } from "../variables/secrets.js";
import type { ImportItem } from "./gather.js";
import { type SecretSpan, secretsInProse, secretsInValue, withoutOverlaps } from "./secrets.js";

export interface Secret extends SecretVariable {
  /** The runtime's file that it was found in. */
  path: string;
}

/** Where a text was found. */
export type FoundAt = Pick<ImportItem, "name" | "path" | "isIgnored">;

/** A shorter value could be part of any text, so it is hidden only where it is labelled. */
const UNMISTAKABLE_CHARS = 12;
const PROSE_KEY = /description|prompt|instructions|hint|when|message/i;

/** Gives each secret that import finds a variable, whose value goes in a file that git ignores. */
export class SecretStore {
  /** The lines that define these secrets in that file. */
  static linesFor = (secrets: SecretVariable[]): string =>
    secrets.map(({ variable, value }) => `${variable} = ${JSON.stringify(value)}\n`).join("");

  /** Those that are new. */
  readonly secrets: Secret[] = [];

  /** `taken` are the names of the variables that the project already has, and `known` the secrets among them. */
  constructor(
    private readonly taken: string[],
    readonly known: SecretVariable[] = [],
  ) {}

  /** Config with a token in place of each secret, in its keys too. `name` is its key or flag. */
  hideInValue(value: unknown, from: FoundAt, name = ""): unknown {
    if (isRecord(value)) {
      const hideInKey = (key: string) => this.hide(key, secretsInValue(key, "", false), from, name);
      return Object.fromEntries(
        Object.entries(value).map(([key, inner]) => [hideInKey(key), this.hideInValue(inner, from, key)]),
      );
    }
    if (Array.isArray(value)) {
      // In a command line, the flag before a value names it.
      const flagOf = (index: number) =>
        /^--[\w-]+$/.test(`${value[index - 1]}`) && !/^-/.test(`${value[index]}`) ? value[index - 1] : "";
      const holdsNames = /env[-_]?vars$/i.test(name);
      return holdsNames ? value : value.map((item, index) => this.hideInValue(item, from, flagOf(index)));
    }
    if (typeof value !== "string") return value;
    if (PROSE_KEY.test(name)) return this.hideInProse(value, from);
    return this.hide(value, secretsInValue(value, name, from.isIgnored ?? false), from, name);
  }

  /** Prose is full of examples that look like secrets, so it is searched only if it would be new to git. */
  hideInProse(text: string, from: FoundAt): string {
    return this.hide(text, from.isIgnored ? secretsInProse(text) : [], from, "");
  }

  private hide(text: string, found: SecretSpan[], from: FoundAt, name: string): string {
    const all = [...this.known, ...this.secrets];
    const repeats = all.flatMap(({ value }) => (value.length >= UNMISTAKABLE_CHARS ? occurrences(value, text) : []));
    let [hidden, done] = ["", 0];
    // A token right after a `$` would be read as an escape.
    for (const { start, end, label = name } of withoutOverlaps([...found, ...repeats]).filter(
      ({ start }) => text[start - 1] !== "$",
    )) {
      hidden += `${text.slice(done, start)}\${var.${this.variableFor(text.slice(start, end), label, from)}}`;
      done = end;
    }
    return hidden + text.slice(done);
  }

  private variableFor(value: string, label: string, { name, path }: FoundAt): string {
    const known = [...this.known, ...this.secrets].find((secret) => secret.value === value);
    if (known) return known.variable;
    const variable = this.freeName(`secret-${name}-${label}`);
    this.secrets.push({ variable, value, path });
    return variable;
  }

  private freeName(wanted: string): string {
    const stem = wanted
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, "-")
      .replace(/-$/, "")
      .replace(/^secret$/, "secret-value");
    const isTaken = (name: string) =>
      this.taken.includes(name) || this.secrets.some(({ variable }) => variable === name);
    let name = stem;
    for (let attempt = 2; isTaken(name); attempt++) name = `${stem}-${attempt}`;
    return name;
  }
}

function occurrences(value: string, text: string): SecretSpan[] {
  const spans: SecretSpan[] = [];
  for (let start = text.indexOf(value); start !== -1; start = text.indexOf(value, start + value.length))
    spans.push({ start, end: start + value.length });
  return spans;
}
