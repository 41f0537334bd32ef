import type { SharedFormat } from "@xcaf/core";
import { canonical, isRecord, mapValues, unique } from "@xcaf/core/internal";
import { EntryIndex } from "./entry-index.js";
import { escapedJson, json } from "./json.js";
import { type DocumentValues, type Splicer, SyntaxFault, type TextEditor, type ValuePath, valueAt } from "./splicer.js";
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
  private readonly original: string | undefined;
  private editor: TextEditor | undefined;
  private edited = false;
  private isCommented: boolean | undefined;
  /** These two are filled when first asked for, and then follow the edits. */
  private readonly entryIndexes = new WeakMap<object, EntryIndex>();
  private readonly keyCounts = new WeakMap<object, number>();

  /** Throws a `SyntaxFault`. */
  constructor(format: SharedFormat, written: string | undefined, seed: DocumentValues = {}) {
    this.splicer = SPLICERS[format];
    this.bom = written?.startsWith("\ufeff") ? "\ufeff" : "";
    this.original = written?.trim() ? written.slice(this.bom.length) : undefined;
    this.values = this.original === undefined ? structuredClone(seed) : this.splicer.parse(this.original);
  }

  at(path: ValuePath): unknown {
    return valueAt(this.values, path);
  }

  /** Whether there is a map or a list at `path`, with nothing in it. */
  isEmptyAt(path: ValuePath): boolean {
    const value = this.at(path);
    if (!isRecord(value)) return Array.isArray(value) && value.length === 0;
    if (!this.keyCounts.has(value)) this.keyCounts.set(value, Object.keys(value).length);
    return this.keyCounts.get(value) === 0;
  }

  /** Undefined if there is no list at `path`. */
  entriesAt(path: ValuePath): EntryIndex | undefined {
    const list = this.at(path);
    if (!Array.isArray(list)) return undefined;
    if (!this.entryIndexes.has(list)) this.entryIndexes.set(list, new EntryIndex(list));
    return this.entryIndexes.get(list);
  }

  set(key: ValuePath, value: unknown, before?: string): void {
    const [parent, name] = [this.at(key.slice(0, -1)) as object, key.at(-1) ?? ""];
    if (!Object.hasOwn(parent, name)) this.countKeys(parent, 1);
    // Plain assignment would take `__proto__` for the prototype.
    const descriptor = { value: structuredClone(value), enumerable: true, writable: true, configurable: true };
    Object.defineProperty(parent, name, descriptor);
    this.afterChangeOf(key)?.set(key, value, before);
  }

  insert(key: ValuePath, index: number, value: unknown): void {
    const list = this.at(key) as unknown[];
    list.splice(index, 0, value);
    this.entryIndexes.get(list)?.add(index, value);
    this.afterChangeOf(key)?.insert(key, index, value);
  }

  remove(path: ValuePath): void {
    const [parent, step] = [this.at(path.slice(0, -1)) as DocumentValues, path.at(-1) ?? ""];
    if (Array.isArray(parent)) {
      parent.splice(Number(step), 1);
      this.entryIndexes.get(parent)?.remove(Number(step));
    } else if (Object.hasOwn(parent, step)) {
      delete parent[step];
      this.countKeys(parent, -1);
    }
    this.afterChangeOf(path.slice(0, -1))?.remove(path);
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
    return this.splicer.comments(this.text ?? "").map((comment) => comment.trimEnd());
  }

  /** No edit adds or drops a comment, so the text is searched only once. */
  hasComments(): boolean {
    this.isCommented ??= this.splicer.comments(this.original ?? "").length > 0;
    return this.isCommented;
  }

  /** Whether two documents have the same values and comments. In the lists at `unordered`, order does not count. */
  saysTheSameAs(other: SharedDocument, unordered: string[][]): boolean {
    const keys = new Set(unordered.map(canonical));
    const normal = (value: unknown, key: string[]): unknown => {
      if (isRecord(value)) return mapValues(value, (inner, name) => normal(inner, [...key, name]));
      return Array.isArray(value) && keys.has(canonical(key)) ? unique(value.map(canonical)).sort() : value;
    };
    const valuesOf = (document: SharedDocument) => canonical(normal(withoutEmpties(document.values), []));
    const commentsOf = (document: SharedDocument) => canonical(document.comments().sort());
    return valuesOf(this) === valuesOf(other) && commentsOf(this) === commentsOf(other);
  }

  /** Whether the text says no more than `seed` does: no other key, and no comment. */
  holdsOnly(seed: DocumentValues): boolean {
    const bare = (text: string) => text.replace(/\s/g, "");
    const isSeed = Object.entries(this.values).every(
      ([key, value]) => canonical(withoutEmpties(seed[key])) === canonical(withoutEmpties(value)),
    );
    return isSeed && (this.text === undefined || bare(this.text) === bare(this.splicer.fresh(this.values)));
  }

  private get text(): string | undefined {
    return this.editor?.text() ?? this.original;
  }

  private countKeys(map: object, added: number): void {
    const count = this.keyCounts.get(map);
    if (count !== undefined) this.keyCounts.set(map, count + added);
  }

  /** Notes that the value at `path` has changed. Returns the editor of the text, which has yet to follow. */
  private afterChangeOf(path: ValuePath): TextEditor | undefined {
    for (const [depth, step] of path.entries()) {
      if (typeof step !== "number") continue;
      const list = this.at(path.slice(0, depth)) as unknown[];
      this.entryIndexes.get(list)?.replace(step, list[step]);
    }
    this.edited = true;
    if (this.original !== undefined) this.editor ??= this.splicer.edit(this.original, this.values);
    return this.editor;
  }
}
