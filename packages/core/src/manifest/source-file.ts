import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import type { SourceFile } from "../model/source-file.js";
import { limits } from "../util/limits.js";

export type { SourceFile };

export const bytesOf = (content: Uint8Array | string): Uint8Array =>
  typeof content === "string" ? new TextEncoder().encode(content) : content;

export function isSameContent(a: string | Uint8Array, b: string | Uint8Array): boolean {
  if (a === b || (typeof a === "string" && typeof b === "string")) return a === b;
  const [left, right] = [bytesOf(a), bytesOf(b)];
  return left.length === right.length && left.every((byte, index) => byte === right[index]);
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** The text of a manifest, variables or memory file, with LF line endings and no BOM. */
export function textOf({ path, content }: SourceFile, report: Diagnostic[]): string | undefined {
  const bytes = bytesOf(content);
  if (bytes.length > limits.manifestBytes) {
    const remedy = "Move long text into a skill's artifacts.";
    report.push(manifestProblems.LIMIT_EXCEEDED({ file: path }, "this file is larger than 2 MB", remedy));
    return undefined;
  }
  try {
    return utf8.decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    report.push(manifestProblems.NOT_UTF8({ file: path }));
    return undefined;
  }
}
