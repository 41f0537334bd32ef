import { isRelayable, isScopedOnDisk } from "../delivery/update.js";
import type { BlueprintTexts } from "../format/blueprint-texts.js";
import type { FullRelayData, RelayText, Start } from "../format/data.js";
import { bareText } from "../format/marked-blocks.js";

/** The part of a target's ledger that the relay needs. */
interface TargetTexts {
  texts: (Omit<RelayText, "hash"> & { surface: string })[];
  subagents: Record<string, { start: Start; passedBy?: boolean; blueprint?: string }>;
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

type HashOf = (text: string) => string;

const shortHash = (text: string, hashOf: HashOf) => hashOf(text).slice(7, 23);

/** The contents of one target's data file. `hashOf` gives `sha256:<hex>`. */
export function serializeRelayData(
  { relay, blueprint }: Pick<FullRelayData, "relay" | "blueprint">,
  ledger: TargetTexts,
  { journal, baseline, baselineAt, outputHash, outputText, removedFiles }: Checkout,
  hashOf: HashOf,
): string {
  const texts = ledger.texts.filter(isRelayable);
  const startingFiles = [...new Set(texts.flatMap(({ always, files }) => (always ? files : [])))];
  const starts = Object.entries(ledger.subagents).map(([name, { start, passedBy }]) => [
    name,
    passedBy ? "passed-by" : start,
  ]);
  const described = ({ id, text, files, always, locked, surface }: TargetTexts["texts"][number]) => {
    return { id, hash: shortHash(text, hashOf), files, always, locked, surface };
  };
  const ownBlueprints = Object.entries(ledger.subagents).flatMap(([name, agent]) =>
    agent.blueprint ? [[name, { blueprint: agent.blueprint, start: agent.start }]] : [],
  );
  const bareTexts = startingFiles.map((path) => [path, bareText(outputText(path))] as const);
  const data: FullRelayData = {
    version: 1,
    blueprint,
    relay,
    texts: texts.map((each) => ({ ...described(each), text: each.text })),
    scopedTexts: ledger.texts.filter(isScopedOnDisk).map(described),
    ownBlueprints: Object.fromEntries(ownBlueprints),
    subagents: Object.fromEntries(starts),
    otherSubagents: ledger.otherSubagents,
    witnesses: Object.fromEntries([
      ...removedFiles.map((path) => [path, null]),
      ...startingFiles.map((path) => [path, outputHash(path)]),
    ]),
    bareWitnesses: Object.fromEntries([
      ...removedFiles.map((path) => [path, hashOf("")]),
      ...bareTexts.map(([path, text]) => [path, hashOf(text)]),
    ]),
    bareTexts: Object.fromEntries(bareTexts),
    baseline,
    baselineAt,
    journal,
  };
  return `${JSON.stringify(data)}\n`;
}

/** The contents of the file that holds every blueprint's texts for one target. */
export function serializeBlueprintTexts(
  all: { name: string; texts: { id: string; text: string }[]; fault?: string }[],
  hashOf: HashOf,
): string {
  const texts: BlueprintTexts["texts"] = [];
  // For one target, an id has the same text in every blueprint.
  const positions = new Map<string, number>();
  function positionOf({ id, text }: { id: string; text: string }): number {
    const position = positions.get(id) ?? texts.push({ id, hash: shortHash(text, hashOf), text }) - 1;
    positions.set(id, position);
    return position;
  }
  const blueprints = all.map(({ name, texts: own, fault }) => ({ name, texts: own.map(positionOf), fault }));
  return `${JSON.stringify({ version: 1, texts, blueprints } satisfies BlueprintTexts)}\n`;
}
