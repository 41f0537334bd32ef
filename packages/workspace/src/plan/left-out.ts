import type { Claim } from "@xcaf/core";
import { hashOfValue } from "../disk/content.js";
import type { SharedDocument } from "../splice/document.js";

/** Takes out the values that would break the file. Each is still in its source, so nothing is lost. */
export function removeLeftOut(document: SharedDocument, leftOut: Claim[]): void {
  for (const { key, value, entry } of leftOut) {
    const hash = hashOfValue(value);
    const entries = entry ? document.entriesAt(key) : undefined;
    while (entries?.has(hash)) document.remove([...key, entries.lastIndexOf(hash)]);
    if (!entry && document.at(key) !== undefined && hashOfValue(document.at(key)) === hash) document.remove(key);
  }
}
