import { hash } from "node:crypto";
import { canonical } from "@xcaf/core/internal";

const CR = 13;

export const bufferOf = (content: string | Uint8Array): Buffer =>
  typeof content === "string"
    ? Buffer.from(content)
    : Buffer.from(content.buffer, content.byteOffset, content.byteLength);

function withLf(content: string | Uint8Array): string | Uint8Array {
  if (typeof content === "string")
    return !content.includes("\r") || content.includes("\0") ? content : content.replaceAll("\r\n", "\n");
  const bytes = Buffer.isBuffer(content) ? content : bufferOf(content);
  if (!bytes.includes(CR) || bytes.includes(0)) return content;
  return Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
}

/** CRLF alone is not an edit, so text is hashed with LF. The relay's script hashes outputs the same way. */
export const hashOf = (content: string | Uint8Array): string => `sha256:${hash("sha256", withLf(content))}`;

/** Whether the two have the same `hashOf`. */
export const isSameText = (bytes: Buffer, text: string): boolean =>
  bufferOf(withLf(bytes)).equals(bufferOf(withLf(text)));

/** In hex, of these very bytes. */
export const exactHashOf = (content: string | Uint8Array): string => hash("sha256", content);

export const hashOfValue = (value: unknown): string => hashOf(canonical(value));
