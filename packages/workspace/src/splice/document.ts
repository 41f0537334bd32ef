import type { SharedFormat } from "@xcaf/core";
import { canonical, isRecord, mapValues, unique } from "@xcaf/core/internal";
import { escapedJson, json } from "./json.js";
import { type DocumentValues, type Splicer, SyntaxFault, type ValuePath, valueAt } from "./splicer.js";
import { toml } from "./toml.js";

const SPLICERS: Record<SharedFormat, Splicer> = { json, jsonc: json, "json-escaped": escapedJson, toml };

export const isEmptyContainer = (value: unknown): boolean =>
  (Array.isArray(value) || isRecord(value)) && Object.keys(value).length === 0;

/** TOML has no way to write some empty tables, so they do not count when two values are compared. */
function withoutEmpties(value: unknown): unknown {
  if (typeof value === "bigint") return `${value}`;
  if (Array.isArray(value)) return value.map(withoutEmpties);
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, withoutEmpties(inner)]);
  return Object.fromEntries(entries.filter(([, inner]) => !isEmptyContainer(inner)));
}

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Keeps a BOM, which has to be written back. */
export function decodeShared(bytes: Buffer | undefined): string | undefined {
  try {
    return bytes && utf8.decode(bytes);
  } catch {
    throw new SyntaxFault("it is not UTF-8 text");
  }
}

/** A shared file's text and its value, edited in step. */
export class SharedDocument {
  readonly values: DocumentValues;
  private readonly splicer: Splicer;
  private readonly bom: string;
  /** Undefined for a new file, which is written in one go at the end. */
  private text: string | undefined;
  private edited = false;

  /** Throws a `SyntaxFault`. */
  constructor(format: SharedFormat, written: string | undefined, seed: DocumentValues = {}) {
    this.splicer = SPLICERS[format];
    this.bom = written?.startsWith("\ufeff") ? "\ufeff" : "";
    this.text = written?.trim() ? written.slice(this.bom.length) : undefined;
    this.values = this.text === undefined ? structuredClone(seed) : this.splicer.parse(this.text);
  }

  at(path: ValuePath): unknown {
    return valueAt(this.values, path);
  }

  set(key: ValuePath, value: unknown, before?: string): void {
    // Plain assignment would take `__proto__` for the prototype.
    const descriptor = { value: structuredClone(value), enumerable: true, writable: true, configurable: true };
    Object.defineProperty(this.at(key.slice(0, -1)), key.at(-1) ?? "", descriptor);
    this.edit((text) => this.splicer.set(text, key, value, this.values, before));
  }

  insert(key: ValuePath, index: number, value: unknown): void {
    (this.at(key) as unknown[]).splice(index, 0, value);
    this.edit((text) => this.splicer.insert(text, key, index, value, this.values));
  }

  remove(path: ValuePath): void {
    const parent = this.at(path.slice(0, -1));
    if (Array.isArray(parent)) parent.splice(Number(path.at(-1)), 1);
    else delete (parent as DocumentValues)[path.at(-1) ?? ""];
    this.edit((text) => this.splicer.remove(text, path, this.values));
  }

  /**
   * The new text, or undefined if nothing was edited. It is read back first: a wrong splice must not reach the disk.
   */
  result(): string | undefined {
    if (!this.edited) return undefined;
    const text = this.text ?? this.splicer.fresh(this.values);
    if (canonical(withoutEmpties(this.splicer.parse(text))) !== canonical(withoutEmpties(this.values))) {
      throw new SyntaxFault("the edit would change other values (is a key repeated?)");
    }
    return this.bom + text;
  }

  comments(): string[] {
    return this.splicer.comments(this.text ?? "").map(({ text }) => text.trimEnd());
  }

  /** Whether two documents have the same values and comments. In the lists at `unordered`, order does not count. */
  saysTheSameAs(other: SharedDocument, unordered: string[][]): boolean {
    const keys = new Set(unordered.map(canonical));
    const normal = (value: unknown, key: string[]): unknown => {
      if (isRecord(value)) return mapValues(value, (inner, name) => normal(inner, [...key, name]));
      return Array.isArray(value) && keys.has(canonical(key)) ? unique(value.map(canonical)).sort() : value;
    };
    const said = (document: SharedDocument) =>
      canonical([normal(withoutEmpties(document.values), []), document.comments().sort()]);
    return said(this) === said(other);
  }

  /** Whether the text says no more than `seed` does: no other key, and no comment. */
  holdsOnly(seed: DocumentValues): boolean {
    const bare = (text: string) => text.replace(/\s/g, "");
    const isSeed = Object.entries(this.values).every(
      ([key, value]) => canonical(withoutEmpties(seed[key])) === canonical(withoutEmpties(value)),
    );
    return isSeed && (this.text === undefined || bare(this.text) === bare(this.splicer.fresh(this.values)));
  }

  private edit(change: (text: string) => string): void {
    this.edited = true;
    if (this.text !== undefined) this.text = change(this.text);
  }
}
