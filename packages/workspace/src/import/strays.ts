// An output can outlive every record of it: `.xcaffold/` is gone, and today's sources no longer write to its path.
// To import it would give its text a second source.
import type { LeftAlone } from "@xcaf/core";
import { getOwn, isRecord, type LinkedFile, once, readerMatcherOf, resourcesIn } from "@xcaf/core/internal";
import { linesIn } from "@xcaf/relay/internal";
import type { VariationBuild } from "../build/all-builds.js";
import type { Past } from "../build/past.js";
import { bufferOf } from "../disk/content.js";
import { leavesOf } from "../plan/edited-entries.js";
import { shareKept, wordsIn } from "../text/words.js";
import type { ImportContext } from "./context.js";

const MOSTLY = 0.8;
/** A shorter text could be anyone's. */
const LEAST_WORDS = 2;

/** A resource's name as its path gives it: the file's, or else the folder's. */
const nameOf = (path: string) => /([^/.]+)(\/(SKILL|skill|rule|agent|command|context))?\.[^/]+$/.exec(path)?.[1];

/** Each text, server and hook that the sources give, with its source. */
function textsOfSources(builds: VariationBuild[]): Map<string, string> {
  const resources = builds.flatMap(({ targets }) =>
    [...targets.values()].flatMap(({ selection }) => resourcesIn(selection)),
  );
  const claims = builds.flatMap(({ build }) => build.sharedFiles.flatMap((file) => file.claims));
  const texts = [
    ...resources.map(({ body, origin }) => [body, origin.files[0]] as const),
    ...claims
      .filter(({ value }) => isRecord(value))
      .map(({ value, sources }) => [leavesOf(value), sources[0]] as const),
  ];
  return new Map(
    texts.flatMap(([text, source]) => (source && wordsIn(text).length >= LEAST_WORDS ? [[text, source]] : [])),
  );
}

/** Those of `files` that are at a path where xcaf has written before, or have a source's name, and still hold a source's text. */
export function strayOutputs(
  files: LinkedFile[],
  builds: VariationBuild[],
  past: Past,
  { options, readers, inUse }: ImportContext,
): LeftAlone[] {
  if (builds.length === 0 || options.targets?.length) return [];
  const matchers = readers
    .filter(({ adapter }) => inUse.includes(adapter.id))
    .map(({ reader }) => readerMatcherOf(reader));
  const shared = new Set(builds.flatMap(({ build }) => build.sharedFiles.map(({ path }) => path)));
  const isLiveConfig = (path: string) =>
    shared.has(path) || (/\.(jsonc?|toml)$/.test(path) && matchers.some((matches) => matches(path)));
  const wasWritten = (path: string) =>
    past.stored().some((each) => each.path === path || each.path.startsWith(`${path}#`)) ||
    past.earlierRecords().some(({ files: whole, sharedFiles }) => getOwn(whole, path) ?? getOwn(sharedFiles, path));
  const texts = once(() => [...textsOfSources(builds)]);

  return files
    .filter(({ path }) => !isLiveConfig(path))
    .flatMap(({ path, content }) => {
      const text = linesIn(`${bufferOf(content)}`).join("\n");
      const isNamesake = (source: string) =>
        nameOf(source) === nameOf(path) && matchers.some((matches) => matches(path));
      const isKnownPath = wasWritten(path);
      const [, source] =
        texts().find(([own, source]) => (isKnownPath || isNamesake(source)) && shareKept(own, text) >= MOSTLY) ?? [];
      const why = `it holds the text of ${source}, and is left over from an earlier apply. Copy any edit over and delete it, or import it with --target`;
      return source ? { path, why } : [];
    });
}
