import type { FullRelayData } from "../format/data.js";
import { bareText } from "../format/marked-blocks.js";
import { valueAt } from "./event.js";

/** A checkout, as both the script and xcaf itself can read one. */
export interface CheckoutReader {
  /** This and `hashOfFile` return undefined for a file that is absent. */
  textOf(path: string): string | undefined;
  hashOfFile(path: string): string | undefined;
  hashOfText(text: string): string;
}

/** Whether the outputs are still those that the data was written for. */
export function describesOutputs(data: FullRelayData, { textOf, hashOfFile, hashOfText }: CheckoutReader): boolean {
  const { baseline, baselineAt, witnesses, bareWitnesses, bareTexts } = data;
  function holds(path: string, hash: string | null): boolean {
    const text = textOf(path);
    if (text === undefined) return hash === null;
    const bare = bareText(text);
    return bare === bareTexts[path] || hash === hashOfFile(path) || bareWitnesses[path] === hashOfText(bare);
  }
  function storedBaseline({ file, key }: NonNullable<typeof baselineAt>) {
    try {
      return valueAt(JSON.parse(textOf(file) ?? "null"), key);
    } catch {
      // The file is not JSON, as when a merge has left conflict markers in it.
      return null;
    }
  }
  if (baselineAt && storedBaseline(baselineAt) !== baseline) return false;
  return Object.entries(witnesses).every(([path, hash]) => holds(path, hash));
}
