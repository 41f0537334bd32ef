import { createHash } from "node:crypto";
import { canonical } from "@xcaf/core/internal";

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
