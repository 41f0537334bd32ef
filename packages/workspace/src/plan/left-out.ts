import type { Claim } from "@xcaf/core";
import { canonical } from "@xcaf/core/internal";
import type { SharedDocument } from "../splice/document.js";

/** Takes out the values that would break the file. Each is still in its source, so nothing is lost. */
export function removeLeftOut(document: SharedDocument, leftOut: Claim[]): void {
  for (const { key, value, entry } of leftOut) {
    const found = document.at(key);
    const isSame = (candidate: unknown) => candidate !== undefined && canonical(candidate) === canonical(value);
    if (!entry && isSame(found)) document.remove(key);
    if (!entry || !Array.isArray(found)) continue;
    for (let index = found.length - 1; index >= 0; index--) if (isSame(found[index])) document.remove([...key, index]);
  }
}
