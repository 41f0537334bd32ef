import { isRelayable } from "../delivery/update.js";
import type { FullRelayData, RelayText, Start } from "../format/data.js";
import { bareText } from "../format/marked-blocks.js";

/** The part of a target's ledger that the relay needs. */
interface TargetTexts {
  texts: (Omit<RelayText, "hash"> & { surface: string })[];
  subagents: Record<string, { start: Start; passedBy?: boolean }>;
  otherSubagents: Start;
}

/** What the checkout will be like after the apply, so that the script can tell if something else has changed it. */
interface Checkout extends Pick<FullRelayData, "journal" | "baseline" | "baselineAt"> {
  /** The hash of an output as it will be on disk, if xcaf has a record of it. */
  outputHash(path: string): string | undefined;
  /** Its text as it will be on disk. */
  outputText(path: string): string;
  /** The baseline's instruction files that this blueprint lacks. If one is back, git has restored the baseline. */
  removedFiles: string[];
}

/** The contents of one target's data file. `hashOf` gives `sha256:<hex>`. */
export function serializeRelayData(
  { relay, blueprint }: Pick<FullRelayData, "relay" | "blueprint">,
  ledger: TargetTexts,
  { journal, baseline, baselineAt, outputHash, outputText, removedFiles }: Checkout,
  hashOf: (text: string) => string,
): string {
  const texts = ledger.texts.filter(isRelayable);
  const startingFiles = [...new Set(texts.flatMap(({ always, files }) => (always ? files : [])))];
  const starts = Object.entries(ledger.subagents).map(([name, { start, passedBy }]) => [
    name,
    passedBy ? "passed-by" : start,
  ]);
  const data: FullRelayData = {
    version: 1,
    blueprint,
    relay,
    texts: texts.map(({ id, text, files, always, locked, surface }) => {
      return { id, hash: hashOf(text).slice(7, 23), text, files, always, locked, surface };
    }),
    subagents: Object.fromEntries(starts),
    otherSubagents: ledger.otherSubagents,
    witnesses: Object.fromEntries([
      ...removedFiles.map((path) => [path, null]),
      ...startingFiles.map((path) => [path, outputHash(path)]),
    ]),
    bareWitnesses: Object.fromEntries([
      ...removedFiles.map((path) => [path, hashOf("")]),
      ...startingFiles.map((path) => [path, hashOf(bareText(outputText(path)))]),
    ]),
    baseline,
    baselineAt,
    journal,
  };
  return `${JSON.stringify(data)}\n`;
}
