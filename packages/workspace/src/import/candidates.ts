import type { BuiltFile } from "@xcaf/core";
import { getOwn, groupBy } from "@xcaf/core/internal";
import type { VariationBuild } from "../build/all-builds.js";
import type { PastRendition } from "../build/past.js";
import { bufferOf, hashOf } from "../disk/content.js";
import { contentsOf } from "../plan/identify.js";
import { type Rendition, recordIfSame } from "../plan/match.js";
import type { FileRecord, Ownership } from "../records/formats.js";
import { localStates } from "../records/history.js";
import { blockHashes } from "../text/blocks.js";
import { rebuildAncestor } from "../text/rebuild.js";
import { wordDistance } from "../text/words.js";
import type { TextsInGit } from "./checked-out.js";
import type { ImportContext } from "./context.js";
import { byNearness, type PossibleOrigin, resembles } from "./origin.js";
import type { EditedOutput, Survey } from "./survey.js";

export interface KnownText extends PossibleOrigin {
  /** Set for what today's sources give. */
  today?: { built: BuiltFile; of: VariationBuild };
}

export interface KnownTexts {
  /** Today's first, the applied blueprint's leading. */
  all: KnownText[];
  /** A record names a rendering whose text is lost. */
  hasUnknownPast: boolean;
  isRecorded: boolean;
  inGit: TextsInGit;
}

/** What is known of one output's past. */
interface OutputPast {
  /** This machine's latest record of it. */
  applied?: FileRecord;
  recorded: FileRecord[];
  /** As git would check it out. */
  inGit: Buffer[];
  /** As it was in its latest commits. */
  earlier(): Buffer[];
  /** Whether a source is as it was committed. */
  isCommitted(source: string): boolean;
  wasCleaned: boolean;
}

function evidenceFor(
  text: string | Uint8Array,
  isProven: boolean,
  { applied, recorded, wasCleaned }: OutputPast,
): KnownText["evidence"] {
  const hash = hashOf(text);
  if (applied?.rendered === hash || applied?.adopted === hash) return "applied";
  return (isProven && !wasCleaned) || recorded.some(({ rendered }) => rendered === hash) ? "known" : "possible";
}

/**
 * Whether git shows that today's rendering was written: it has that text, or has no nearer one and these very sources.
 */
function isShownByGit(built: BuiltFile, edited: string, { inGit, isCommitted }: OutputPast): boolean {
  if (inGit.some((bytes) => recordIfSame(built, bytes))) return true;
  const distance = (other: string | Uint8Array) => wordDistance(`${bufferOf(other)}`, edited);
  return (
    inGit.length > 0 &&
    built.sources.every(isCommitted) &&
    inGit.every((bytes) => distance(bytes) > distance(built.content))
  );
}

function knownTexts(
  file: EditedOutput,
  todays: NonNullable<KnownText["today"]>[],
  earlier: PastRendition[],
  past: OutputPast,
): KnownTexts {
  const edited = `${file.content}`;
  const textOf = ({ content, sources }: Pick<Rendition, "content" | "sources">, isProven: boolean): KnownText => ({
    text: `${bufferOf(content)}`,
    sources,
    evidence: evidenceFor(content, isProven, past),
  });
  const given = [
    ...todays.map((today) => ({ ...textOf(today.built, isShownByGit(today.built, edited, past)), today })),
    ...earlier.map((rendition) => textOf(rendition, !rendition.isUnproven)),
  ];
  const lostAmong = (texts: KnownText[]) => {
    const hashes = new Set(texts.map(({ text }) => hashOf(text)));
    return past.recorded.flatMap(({ rendered, adopted = "" }) =>
      hashes.has(rendered) || hashes.has(adopted) ? [] : rendered,
    );
  };
  const lost = lostAmong(given);
  const rebuilt = (lost.length > 0 ? given : [])
    .filter(({ text }) => resembles(text, edited))
    .flatMap(({ text, sources }) => {
      const own = contentsOf(file.path, file.content, blockHashes(text)).own;
      const content = rebuildAncestor(text, `${own}`, lost);
      return content ? [textOf({ content, sources }, true)] : [];
    });
  const all = [...given, ...rebuilt];
  const inGit = { committed: past.inGit.map(String), earlier: () => past.earlier().map(String) };
  return { all, hasUnknownPast: lostAmong(all).length > 0, isRecorded: past.recorded.length > 0, inGit };
}

/** For each edited output, every text that it may have come from. */
export async function renderingsOf(
  edited: EditedOutput[],
  { builds, ownership, past }: Survey,
  { records }: ImportContext,
): Promise<Map<EditedOutput, KnownTexts>> {
  const paths = edited.map(({ path }) => path);
  const byPath = groupBy(
    builds.flatMap((of) => of.build.files.map((built) => ({ built, of }))),
    ({ built }) => built.path,
  );
  const todays = (path: string) => byPath.get(path) ?? [];
  const earlier = await past.renditions(
    paths,
    (path, bytes) => !todays(path).some(({ built }) => recordIfSame(built, bytes)),
  );
  const earlierByPath = groupBy(earlier, ({ path }) => path);
  const committed = groupBy(past.committed(paths), ({ path }) => path);
  const inGit = (path: string) => committed.get(path)?.map(({ bytes }) => bytes) ?? [];
  const states = localStates(records);
  const { isCommitted } = past;
  return new Map(
    edited.map((file) => {
      const { path } = file;
      const recordsIn = (all: Ownership[]) => all.flatMap(({ files }) => getOwn(files, path) ?? []);
      const known = {
        applied: recordsIn(states)[0],
        recorded: recordsIn(ownership),
        inGit: inGit(path),
        earlier: () => past.earlierVersions(path),
        isCommitted,
        wasCleaned: past.wasCleaned(path),
      };
      return [file, knownTexts(file, todays(path), earlierByPath.get(path) ?? [], known)];
    }),
  );
}

/** What today's sources give in place of `base`: the rendering with most of its sources, and then the nearest. */
export function successorOf(base: KnownText, all: KnownText[]): KnownText["today"] {
  if (base.today) return base.today;
  const shared = ({ sources }: KnownText) => sources.filter((source) => base.sources.includes(source)).length;
  const fit = (each: KnownText) => 2 * shared(each) - each.sources.length;
  const related = all.filter((each) => each.today && (shared(each) > 0 || resembles(base.text, each.text)));
  const nearest = byNearness(related, base.text);
  return (base.sources.length > 0 ? nearest.sort((a, b) => fit(b) - fit(a)) : nearest)[0]?.today;
}
