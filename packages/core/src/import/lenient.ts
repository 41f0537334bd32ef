import { parseDocument } from "yaml";
import { parseFlatYaml } from "../manifest/flat-yaml.js";
import { plainValue } from "../manifest/untyped.js";
import { isRecord } from "../util/collections.js";
import { limits } from "../util/limits.js";

type Header = Record<string, unknown>;

const OPENING = /^---[ \t]*\n/;
const CLOSING = /(?<![^\n])---[ \t]*(?:\n|$)/;
const KEY_LINE = /^([\w$-][\w .$-]*):(?:[ \t]+|$)/;
/** People write these as prose, where YAML would see a list, a map or a comment. */
const PROSE_KEYS = ["description", "argument-hint", "when_to_use"];

function strictly(yaml: string): Header | undefined {
  const flat = parseFlatYaml(yaml);
  if (flat) return plainValue(flat.tree) as Header;
  try {
    const document = parseDocument(yaml, { logLevel: "error", uniqueKeys: false, prettyErrors: false });
    if (document.errors.length + document.warnings.length > 0) return undefined;
    // The round trip refuses an alias that holds itself.
    const value: unknown = JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: limits.yamlAliases }) ?? {}));
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Each top-level key, with all that is written after its colon. */
function chunksOf(yaml: string): [key: string, written: string][] {
  const chunks: [string, string[]][] = [];
  for (const line of yaml.split("\n")) {
    const [opening, key] = KEY_LINE.exec(line) ?? [];
    if (opening && key) chunks.push([key, [line.slice(opening.length)]]);
    else if (!line.startsWith("#")) chunks.at(-1)?.[1].push(line);
  }
  return chunks.map(([key, lines]) => [key, lines.join("\n").trimEnd()]);
}

const unquoted = (text: string) => text.trim().replace(/^(["'])([\s\S]*)\1$/, "$2");

function asWritten(written: string): string | string[] {
  const lines = written.split("\n").filter((line) => line.trim());
  const isList = written.startsWith("\n") && lines.every((line) => /^\s*- /.test(line));
  return isList ? lines.map((line) => unquoted(line.replace(/^\s*- /, ""))) : unquoted(written);
}

const isMisread = (key: string, written: string, value: unknown) =>
  PROSE_KEYS.includes(key) && /^[^"'|>#\n]/.test(written) && (typeof value !== "string" || /[ \t]#/.test(written));

/** A Markdown file as agent runtimes take it: a value that is not valid YAML is its text, and spoils no other. */
export function readMarkdown(markdown: string): { header?: Header; body: string } {
  const text = markdown.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const rest = text.replace(OPENING, "");
  const closing = rest === text ? null : CLOSING.exec(rest);
  if (!closing) return { body: text.trim() };
  const yaml = rest.slice(0, closing.index);
  const whole = strictly(yaml);
  const chunks = chunksOf(yaml);
  if (!whole && chunks.length === 0) return { body: text.trim() };
  const mended = chunks.flatMap(([key, written]) => {
    const isFlag = /^(yes|no)$/i.test(written) && key !== "name" && !PROSE_KEYS.includes(key);
    if (isFlag) return [[key, written.toLowerCase() === "yes"]];
    const parsed = whole ?? strictly(`${key}: ${written}`);
    if (parsed && !isMisread(key, written, parsed[key])) return whole ? [] : [[key, parsed[key]]];
    return [[key, asWritten(written)]];
  });
  return {
    header: { ...whole, ...Object.fromEntries(mended) },
    body: rest.slice(closing.index + closing[0].length).trim(),
  };
}
