import { createHash } from "node:crypto";
import { canonical, isRecord, mapValues, readFrontmatter, splitCommas } from "@xcaf/core/internal";

export const bufferOf = (content: string | Uint8Array): Buffer =>
  typeof content === "string"
    ? Buffer.from(content)
    : Buffer.from(content.buffer, content.byteOffset, content.byteLength);

/** CRLF alone is not an edit, so text is hashed with LF. The relay script hashes its witnesses the same way. */
export function hashOf(content: string | Uint8Array): string {
  const bytes = bufferOf(content);
  const hasCrlf = bytes.includes("\r\n") && !bytes.includes(0);
  const hashed = hasCrlf ? Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1") : bytes;
  return `sha256:${createHash("sha256").update(hashed).digest("hex")}`;
}

export const hashOfValue = (value: unknown): string => hashOf(canonical(value));

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Runtimes take `a, b` and `[a, b]` alike. */
const asLists = (value: unknown): unknown =>
  typeof value === "string" && splitCommas(value).join(", ") === value.replace(/, */g, ", ")
    ? splitCommas(value)
    : value;

function meaningOf(path: string, bytes: Buffer): string | undefined {
  try {
    const text = utf8.decode(bytes).replaceAll("\r\n", "\n");
    if (path.endsWith(".json")) return canonical(JSON.parse(text));
    if (!/\.mdc?$/.test(path)) return undefined;
    const { header, body } = readFrontmatter(text);
    return canonical([isRecord(header) ? mapValues(header, asLists) : {}, body.trim()]);
  } catch {
    return undefined;
  }
}

/** Whether two versions of a Markdown or JSON file differ only in spelling: quotes, key order, outer blank lines. */
export function meansTheSame(path: string, a: Buffer, b: Buffer): boolean {
  const meaning = meaningOf(path, a);
  return meaning !== undefined && meaning === meaningOf(path, b);
}
