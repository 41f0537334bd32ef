import { type ParseError, parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { splitCommas } from "../manifest/conform.js";
import { bytesOf } from "../manifest/source-file.js";
import { canonical, getOwn, isRecord, unique } from "../util/collections.js";
import { readMarkdown } from "./lenient.js";
import type { KeyValues } from "./values.js";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Throws if it is not UTF-8. */
export const decode = (content: Uint8Array | string): string => utf8.decode(bytesOf(content)).replace(/\r\n?/g, "\n");

/** A TOML file, or JSON with comments. Throws if it is not one that holds keys. */
export function readConfig(path: string, text: string): KeyValues {
  const errors: ParseError[] = [];
  const value = path.endsWith(".toml")
    ? parseToml(text)
    : parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) throw new Error(`it is not valid JSON, at line ${text.slice(0, error.offset).split("\n").length}`);
  const plain: unknown = JSON.parse(JSON.stringify(value ?? {}));
  if (!isRecord(plain)) throw new Error("it holds no keys");
  return plain;
}

/** Beside the usual extensions: `.acmerules`, a `.txt` file among a runtime's rules, and `.acme/agents/a.yml`. */
const MARKDOWN_PATHS = [
  /\.(mdc?|markdown)$/,
  /(^|\/)\.\w+rules$/,
  /(^|\/)\.\w+\/?rules\/[^/]+\.txt$/,
  /(^|\/)\.\w+\/agents\/[^/]+\.ya?ml$/,
];

/** A file's keys and its text. Undefined for a file that is neither Markdown nor config, or cannot be read. */
export function meaningOf(path: string, content: Uint8Array | string): { header: KeyValues; body: string } | undefined {
  try {
    if (/\.(jsonc?|toml)$/.test(path)) return { header: readConfig(path, decode(content)), body: "" };
    if (!MARKDOWN_PATHS.some((pattern) => pattern.test(path))) return undefined;
    const { header = {}, body } = readMarkdown(decode(content));
    return { header, body };
  } catch {
    return undefined;
  }
}

/** Tools are listed with commas, or with spaces outside brackets. */
export const splitTools = (tools: unknown): unknown =>
  typeof tools === "string" ? splitCommas(tools).flatMap((part) => part.match(/(?:[^\s(]|\([^)]*\)?)+/g) ?? []) : tools;

/**
 * The form in which a header's value is compared. In a Markdown header, runtimes take `a, b` and `[a, b]` alike, and
 * wrap text as they please.
 */
function loosely(key: string, value: unknown): unknown {
  const listed = /tools$/i.test(key) ? splitTools(value) : value;
  const items = typeof listed === "string" && !/description|hint|when/.test(key) ? splitCommas(listed) : listed;
  return [items].flat().map((item) => (typeof item === "string" ? item.replace(/\s+/g, " ").trim() : item));
}

export type Comparer = (key: string, value: unknown) => unknown;

const trimmed: Comparer = (_, value) => (typeof value === "string" ? value.trim() : value);

export const comparerFor = (path: string): Comparer =>
  path.endsWith(".toml") ? trimmed : /\.jsonc?$/.test(path) ? (_, value) => value : loosely;

/** What has to be laid over `rendered` to give `original`. A null takes a key away. */
export function differences(original: KeyValues, rendered: KeyValues, comparable: Comparer): KeyValues {
  const entries = unique([...Object.keys(original), ...Object.keys(rendered)]).flatMap((key) => {
    const [wanted, got] = [getOwn(original, key) ?? null, getOwn(rendered, key) ?? null];
    if (isRecord(wanted) && isRecord(got)) {
      const inner = differences(wanted, got, comparable);
      return Object.keys(inner).length > 0 ? [[key, inner]] : [];
    }
    return canonical(comparable(key, wanted)) === canonical(comparable(key, got)) ? [] : [[key, wanted]];
  });
  return Object.fromEntries(entries);
}

/** Whether two versions of a file differ only in spelling: quotes, key order, line endings, outer blank lines. */
export function meansTheSame(path: string, a: Uint8Array | string, b: Uint8Array | string): boolean {
  const [first, second] = [meaningOf(path, a), meaningOf(path, b)];
  if (!first || first.body !== second?.body) return false;
  return Object.keys(differences(first.header, second.header, comparerFor(path))).length === 0;
}
