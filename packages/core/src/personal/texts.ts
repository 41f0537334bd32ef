// Chooses where one target's personal contexts and rules go.
import { claimsOf } from "../adapter/claims.js";
import type { Output, PersonalPlace } from "../adapter/contract.js";
import type { Ledger } from "../build/ledger.js";
import type { SelectedTarget, TargetBuild } from "../build/target-build.js";
import { type Destination, destinationsOf } from "../layout/destinations.js";
import { hidingFile } from "../layout/loads.js";
import { joinTexts, textsOf, type Variant, withScope } from "../layout/texts.js";
import { bytesOf } from "../manifest/source-file.js";
import { groupBy, unique } from "../util/collections.js";
import type { Routes } from "./routes.js";

export interface PlacedTexts {
  /** The team's texts that the runtime goes on loading as the team's build has them. */
  kept: Ledger["texts"];
  /** The others that it should have. One with no destination is left to the relay. */
  added: Variant[];
  /** Personal versions of texts in `kept`, which cannot take their place. */
  overruled: Variant[];
  destinations: Destination[];
  /** The claims that make the runtime read those files, and skip the ones that they replace. */
  listing: Output[];
  place?: PersonalPlace;
  /** Why there are no destinations. */
  obstacle?: string;
}

/** Splits the wanted texts, given the personal files that would be written and the team's that would be skipped. */
function splitTexts(target: SelectedTarget, team: TargetBuild, written: string[], skipped: string[] = []) {
  const wanted = new Map(target.texts.map((text) => [text.id, text]));
  const teamWords = new Map(
    textsOf(team.selection, target.adapter.layout).map((text) => [text.id, withScope(text.resource)]),
  );
  const isTeams = ({ id, resource }: Variant) => teamWords.get(id) === withScope(resource);
  const writtenPaths = new Set(written);
  const isRead = (path: string) =>
    !skipped.includes(path) && !hidingFile(path, target.loadOf(path), (other) => writtenPaths.has(other));
  const kept = team.ledger.texts.filter(({ id, files }) => {
    if (files.length > 0) return files.some(isRead);
    // A text that is in no file is the relay's to send, and so can be replaced or left out.
    const text = wanted.get(id);
    return text !== undefined && isTeams(text);
  });
  const keptIds = new Set(kept.map(({ id }) => id));
  return {
    kept,
    added: target.texts.filter(({ id }) => !keptIds.has(id)),
    overruled: target.texts.filter((text) => keptIds.has(text.id) && !isTeams(text)),
  };
}

/** A personal file is never one that a text was imported from, or that its `output` names. */
const withoutOwnFile = (text: Variant): Variant => ({
  ...text,
  homes: undefined,
  resource: text.resource.output ? { ...text.resource, output: undefined } : text.resource,
});

/** The team's files whose texts have personal versions, and the claims that make the runtime skip those files. */
function skipReplaced(target: SelectedTarget, team: TargetBuild, routes: Routes) {
  const none = { files: [], outputs: [] };
  const { skipList } = target.adapter.layout.personal ?? {};
  if (!skipList) return none;
  const { key, folder, ...settingsFile } = skipList;
  const { kept, overruled } = splitTexts(target, team, []);
  const replaced = kept.filter(({ id }) => overruled.some((text) => text.id === id));
  const canSkip = (path: string) =>
    path.startsWith(`${folder}/`) && kept.filter(({ files }) => files.includes(path)).length === 1;
  const files = replaced.flatMap((text) => (text.files.every(canSkip) ? text.files : []));
  // The runtime matches absolute paths, and the project's differs between worktrees.
  const globs = files.map((path) => `**/${path.replace(/[()[\]{}*?!+@|]/g, "\\$&")}`);
  const claims = claimsOf({ [key]: globs });
  const route = routes.of([{ ...settingsFile, claims, surface: "settings", from: [] }], target.adapter);
  return route.kind === "open" ? { files, outputs: route.outputs } : none;
}

/** Personal texts come last in a file that joins texts, so they are what the runtime would cut off. */
function whyTooLong({ loadOf }: SelectedTarget, destinations: Destination[]): string | undefined {
  const joined = destinations.filter(({ single }) => !single);
  for (const [path, inFile] of groupBy(joined, (each) => each.path)) {
    const { maxBytes } = loadOf(path) ?? {};
    const content = joinTexts(inFile.map(({ text }) => withScope(text.resource)));
    if (maxBytes && bytesOf(content).length > maxBytes) return `${path} would be cut at ${maxBytes} bytes`;
  }
  return undefined;
}

function tryPlace(target: SelectedTarget, team: TargetBuild, place: PersonalPlace, routes: Routes) {
  const { adapter } = target;
  // In one of its usual places, a file that joins texts is the team's, or may be tomorrow.
  const isUsable = ({ single }: Destination) => single || adapter.layout.personal?.places !== undefined;
  const placed = (texts: Variant[]) =>
    destinationsOf({ ...target, texts: texts.map(withoutOwnFile) }, place).filter(isUsable);
  const pathsOf = (texts: Variant[]) => unique(placed(texts).map(({ path }) => path));
  const skipped = skipReplaced(target, team, routes);
  const split = splitTexts(target, team, pathsOf(target.texts), skipped.files);
  const destinations = placed(split.added);
  const { listedIn } = place;
  const needed: Output[] =
    listedIn && destinations.length > 0
      ? [{ ...listedIn, claims: claimsOf(listedIn.values), surface: "settings", from: [] }]
      : [];
  const route = routes.of(needed, adapter);
  const taken = pathsOf(split.added).map((path) => routes.obstacleAt(path));
  const obstacle = route.kind === "closed" ? route.why : (taken.find(Boolean) ?? whyTooLong(target, destinations));
  if (route.kind === "open" && !obstacle)
    return { ...split, destinations, listing: [...route.outputs, ...skipped.outputs], place, isFree: true };
  return { ...splitTexts(target, team, []), destinations: [], listing: [], obstacle, isFree: false };
}

/** Takes the first place whose files are free. A file there that hides one of the team's gets the team's texts too. */
export function placeTexts(target: SelectedTarget, team: TargetBuild, routes: Routes): PlacedTexts {
  const inNoFile = { ...splitTexts(target, team, []), destinations: [], listing: [] };
  const wanted = new Set(target.texts.map(({ id }) => id));
  const isAsTeams =
    inNoFile.added.length + inNoFile.overruled.length === 0 && inNoFile.kept.every(({ id }) => wanted.has(id));
  if (isAsTeams) return inNoFile;
  const { personal, places } = target.adapter.layout;
  const tried = (personal?.places ?? [places[0]]).map((place) => tryPlace(target, team, place, routes));
  return tried.find(({ isFree }) => isFree) ?? tried[0] ?? inNoFile;
}
