// An output can outlive every record of it: `.xcaffold/` is gone, and today's sources no longer write to its path.
// To import it would give its text a second source.
import type { LeftAlone } from "@xcaf/core";
import { getOwn, groupBy, isRecord, type LinkedFile, once, readerMatcherOf, readMarkdown } from "@xcaf/core/internal";
import type { VariationBuild } from "../build/all-builds.js";
import type { Past } from "../build/past.js";
import { bufferOf } from "../disk/content.js";
import { leavesOf } from "../plan/edited-entries.js";
import { readShared } from "../plan/match.js";
import type { Ownership } from "../records/formats.js";
import { LEAST_WORDS, shareKept, wordsIn } from "../text/words.js";
import type { ImportContext } from "./context.js";
import { bodyIn } from "./patch.js";

const MOSTLY = 0.8;

/** A resource's name as its path gives it: the file's, or else the folder's. */
const nameOf = (path: string) => /([^/.]+)(\/(SKILL|skill|rule|agent|command|context))?\.[^/]+$/.exec(path)?.[1];

/** Each text, server and hook that the sources give, with its source. */
function textsOfSources(builds: VariationBuild[], { workspace }: ImportContext): [text: string, source: string][] {
  const bodies = workspace.sources
    .filter(({ path }) => path.endsWith(".xcaf"))
    .map(({ path, content }) => [bodyIn(`${bufferOf(content)}`), path] as const);
  const claims = builds
    .flatMap(({ build }) => build.sharedFiles.flatMap((file) => file.claims))
    .filter(({ value }) => isRecord(value));
  const texts = [...bodies, ...claims.map(({ value, sources }) => [leavesOf(value), sources[0]] as const)];
  return [
    ...new Map(
      texts.flatMap(([text, source]) =>
        source && wordsIn(text).length >= LEAST_WORDS ? [[text, source] as const] : [],
      ),
    ),
  ];
}

/** Whether a shared file has half of what a record says xcaf put there. A permission is too short to go by its text. */
const hasRecordedClaims = ({ path, content }: LinkedFile, records: Ownership[]) =>
  records
    .flatMap(({ sharedFiles }) => getOwn(sharedFiles, path) ?? [])
    .some(({ format, claims }) => {
      const [own, found] = [claims.filter(({ handWritten }) => !handWritten), readShared(format, bufferOf(content))];
      return found && own.length > 0 && 2 * own.filter(found.has).length >= own.length;
    });

/** A test for the paths that any of these targets reads. */
function matcherFor(ids: string[], { readers }: ImportContext): (path: string) => boolean {
  const matchers = readers
    .filter(({ adapter }) => ids.includes(adapter.id))
    .map(({ reader }) => readerMatcherOf(reader));
  return (path) => matchers.some((matches) => matches(path));
}

/** A test for the paths where xcaf has written, or may have for a target that has gone. */
function writtenPaths(past: Past, context: ImportContext): (path: string) => boolean {
  const { readers, inUse, disk } = context;
  const records = past.earlierRecords();
  const written = new Set([
    ...past.stored().map(({ path }) => path.split("#")[0]),
    ...records.flatMap((record) => Object.keys({ ...record.files, ...record.sharedFiles })),
  ]);
  const recorded = records.flatMap(({ files }) => Object.values(files).flatMap(({ targets }) => targets));
  // With no record left of a target, its relay still shows that it was applied.
  const withRelay = readers.flatMap(({ adapter: { id, relay } }) =>
    relay && disk.inspect(relay.script).bytes ? id : [],
  );
  const gone = [...recorded, ...withRelay].filter((id) => !inUse.includes(id));
  const isOfGoneTarget = matcherFor(gone, context);
  return (path) => written.has(path) || isOfGoneTarget(path);
}

/** Those of `files` that hold a source's text, at a path where xcaf has written before or under that source's name. */
export function strayOutputs(
  files: LinkedFile[],
  builds: VariationBuild[],
  past: Past,
  context: ImportContext,
): LeftAlone[] {
  // The config of a target in use is compared claim by claim.
  const isRead = matcherFor(context.inUse, context);
  const others = files.filter(
    ({ path, content }) => content.length > 0 && !(isRead(path) && /\.(jsonc?|toml)$/.test(path)),
  );
  if (builds.length === 0 || others.length === 0 || context.options.targets?.length) return [];

  const wasWritten = writtenPaths(past, context);
  const texts = once(() => textsOfSources(builds, context));
  const textsByName = once(() => groupBy(texts(), ([, source]) => `${nameOf(source)}`));
  const builtSources = new Set(builds.flatMap(({ build }) => build.files.flatMap(({ sources }) => sources)));
  return others.flatMap((file) => {
    const { path, content } = file;
    const text = `${bufferOf(content)}`;
    const { body } = readMarkdown(text);
    const [isKnownPlace, isInUse] = [wasWritten(path), isRead(path)];
    const isCopyOf = ([own, source]: [string, string]) => {
      // A new runtime's copy of a resource in use may have been made by hand, and is there to be imported.
      const isNamesake = (isKnownPlace || isInUse || !builtSources.has(source)) && nameOf(source) === nameOf(path);
      if ((isNamesake || isKnownPlace) && shareKept(own, text) >= MOSTLY) return true;
      // The source may have grown since.
      return isNamesake && wordsIn(body).length >= LEAST_WORDS && shareKept(body, own) >= MOSTLY;
    };
    const candidates = isKnownPlace ? texts() : (textsByName().get(`${nameOf(path)}`) ?? []);
    const [, source] = candidates.find(isCopyOf) ?? [];
    if (!source && !hasRecordedClaims(file, past.earlierRecords())) return [];
    const holds = source ? `the text of ${source}` : "what xcaf wrote";
    const why = `it holds ${holds}, and is left over from an earlier apply. Copy any edit over and delete it, or import it with --target`;
    return { path, why };
  });
}
