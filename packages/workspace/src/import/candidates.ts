import type { BuiltFile } from "@xcaf/core";
import { getOwn } from "@xcaf/core/internal";
import type { VariationBuild } from "../build/all-builds.js";
import { bufferOf, hashOf } from "../disk/content.js";
import { recordIfSame } from "../plan/match.js";
import { localStates } from "../records/history.js";
import { wordDistance } from "../text/words.js";
import type { ImportContext } from "./context.js";
import { byNearness, type Candidate, resembles } from "./origin.js";
import type { EditedOutput, Survey } from "./survey.js";

export interface Rendering extends Candidate {
  /** Set for what today's sources give. */
  today?: { built: BuiltFile; of: VariationBuild };
}

export interface Renderings {
  /** Today's first, the applied blueprint's leading. */
  all: Rendering[];
  /** A record names a rendering whose text is lost. */
  hasUnknownPast: boolean;
}

/** For each edited output, every text that it may have come from. */
export async function renderingsOf(
  edited: EditedOutput[],
  { builds, ownership, past }: Survey,
  { records, workspace }: ImportContext,
): Promise<Map<string, Renderings>> {
  const paths = edited.map(({ path }) => path);
  const todays = (path: string) =>
    builds.flatMap((of) => of.build.files.flatMap((built) => (built.path === path ? [{ built, of }] : [])));
  const isToday = (path: string, bytes: Buffer) => todays(path).some(({ built }) => recordIfSame(built, bytes));
  const earlier = await past.renditions(paths, (path, bytes) => !isToday(path, bytes));
  const sourcePaths = [...new Set(paths.flatMap((path) => todays(path).flatMap(({ built }) => built.sources)))];
  const committed = past.committed([...paths, ...sourcePaths]);
  const isCommitted = (source: string) => {
    const content = workspace.sources.find(({ path }) => path === source)?.content ?? "";
    const versions = committed.filter(({ path }) => path === source);
    return versions.length > 0 && versions.every(({ bytes }) => hashOf(bytes) === hashOf(content));
  };

  function renderingsAt({ path, content }: EditedOutput): Renderings {
    const applied = localStates(records).flatMap(({ files }) => getOwn(files, path) ?? [])[0];
    const recorded = ownership.flatMap(({ files }) => getOwn(files, path) ?? []);
    const inGit = committed.filter((version) => version.path === path);
    const gone = earlier.filter((each) => each.path === path);
    const isApplied = (hash: string) => applied?.rendered === hash || applied?.adopted === hash;

    function evidenceFor(built: BuiltFile): Candidate["evidence"] {
      const hash = hashOf(built.content);
      if (isApplied(hash)) return "applied";
      if (recorded.some(({ rendered }) => rendered === hash) || inGit.some(({ bytes }) => recordIfSame(built, bytes)))
        return "known";
      // With its sources as they were committed, it is what a switch wrote, unless git has a nearer text.
      const distance = (other: string | Uint8Array) => wordDistance(`${bufferOf(other)}`, `${content}`);
      return built.sources.every(isCommitted) && inGit.every(({ bytes }) => distance(bytes) >= distance(built.content))
        ? "known"
        : "possible";
    }

    const all = [
      ...todays(path).map(
        (today): Rendering => ({
          text: `${bufferOf(today.built.content)}`,
          sources: today.built.sources,
          evidence: evidenceFor(today.built),
          today,
        }),
      ),
      ...gone.map(
        ({ content: text, sources }): Rendering => ({
          text: `${bufferOf(text)}`,
          sources,
          evidence: isApplied(hashOf(text)) ? "applied" : "known",
        }),
      ),
    ];
    const hashes = new Set(all.map(({ text }) => hashOf(text)));
    return {
      all,
      hasUnknownPast: recorded.some(({ rendered, adopted = "" }) => !hashes.has(rendered) && !hashes.has(adopted)),
    };
  }
  return new Map(edited.map((file) => [file.path, renderingsAt(file)]));
}

/** What today's sources give in place of `base`: the rendering with most of its sources, and then the nearest. */
export function successorOf(base: Rendering, all: Rendering[]): Rendering["today"] {
  if (base.today) return base.today;
  const shared = ({ sources }: Rendering) => sources.filter((source) => base.sources.includes(source)).length;
  const fit = (each: Rendering) => 2 * shared(each) - each.sources.length;
  const related = all.filter((each) => each.today && (shared(each) > 0 || resembles(base.text, each.text)));
  const nearest = byNearness(related, base.text);
  return (base.sources.length > 0 ? nearest.sort((a, b) => fit(b) - fit(a)) : nearest)[0]?.today;
}
