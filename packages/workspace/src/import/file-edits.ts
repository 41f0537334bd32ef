// Takes the edit of a whole file back to its sources: a three-way merge of the rendering that the file came from, the
// file, and what the sources give today.
import { isUtf8 } from "node:buffer";
import type { BuiltFile } from "@xcaf/core";
import { isSameContent, meansTheSame, unique } from "@xcaf/core/internal";
import { linesIn } from "@xcaf/relay/internal";
import type { VariationBuild } from "../build/all-builds.js";
import { bufferOf, hashOf } from "../disk/content.js";
import { contentsOf } from "../plan/identify.js";
import { recordAsOutdated, recordIfSame } from "../plan/match.js";
import type { FileRecord } from "../records/formats.js";
import type { StoredRendering } from "../records/renderings.js";
import { howToOverride, isFromPacks } from "../sources/pack-outputs.js";
import { blockHashes, putBlocks, takeBlocks, textWithBlocks } from "../text/blocks.js";
import { conflictSides } from "../text/conflicts.js";
import { mergeLines } from "../text/merge.js";
import { missingFrom } from "../text/words.js";
import { fileIn } from "./build-index.js";
import { type KnownText, type KnownTexts, successorOf } from "./candidates.js";
import { mayBeOlderThan } from "./checked-out.js";
import { commentsToCarry, editWholeFile, isInStep, sourcesBehind } from "./edits.js";
import { byNearness, findOrigin } from "./origin.js";
import { EditRefused } from "./patch.js";
import { refusalFor } from "./pending-edit.js";
import type { OutputEdit, Reconciler } from "./reconcile.js";
import type { EditedOutput } from "./survey.js";
import { withoutRewording } from "./wording.js";

const BY_HAND = "copy the edit over, then `xcaf apply --force`";
const NO_SOURCE = `it was edited, but what is applied no longer has its source (${BY_HAND})`;
const OLDER = "it lacks text that git's version never had, as after `git checkout`";

/** The file as it would be if other tools had left its marked blocks as `base` has them. */
function withoutOthersBlocks({ path, content }: EditedOutput, base: string): string {
  const text = textWithBlocks(path, content);
  if (!text) return `${content}`;
  const present = blockHashes(text);
  const own = takeBlocks(base).blocks.filter(({ name }) => name in present);
  return takeBlocks(putBlocks(text, text, own).text, blockHashes(base)).rest;
}

/** `isGuess`: only `--into` speaks for it. */
function chooseBase(
  file: EditedOutput,
  { all, hasUnknownPast, inGit }: KnownTexts,
  into: string[],
): { base: KnownText; isGuess?: true } {
  if (!all.some(({ today }) => today)) throw new EditRefused(NO_SOURCE);
  if (!isUtf8(file.content)) {
    const written = all.find(
      ({ today, evidence }) => today && evidence !== "possible" && !isUtf8(bufferOf(today.built.content)),
    );
    const isBinary = all.some(({ today }) => today && !isUtf8(bufferOf(today.built.content)));
    if (!written)
      throw new EditRefused(
        isBinary ? `its source has changed too (${BY_HAND})` : "it is not UTF-8 text, so save it as that",
      );
    return { base: written };
  }
  if (conflictSides(`${file.content}`) && !all.some(({ text }) => conflictSides(text)))
    throw new EditRefused("it has a merge conflict, which has to be resolved first");
  const bare = (text: string) => `${contentsOf(file.path, bufferOf(text), {}).own}`;
  const text = bare(`${file.content}`);
  const comparable = all.map((rendering) => ({ ...rendering, text: bare(rendering.text), rendering }));
  const origin = findOrigin(text, comparable, hasUnknownPast);
  if (origin.kind === "found" && !mayBeOlderThan(origin.base.text, text, inGit)) return { base: origin.base.rendering };
  const why = origin.kind === "found" ? OLDER : origin.why;
  const [chosen] = byNearness(
    comparable.filter(({ sources }) => sources.some((source) => into.includes(source))),
    text,
  );
  if (chosen) return { base: chosen.rendering, isGuess: true };
  const choices = unique(all.flatMap(({ today, sources }) => (today ? sources : [])));
  throw new EditRefused(`${why}. To take it as an edit, choose with --into <source>: ${choices.join(", ")}`);
}

/** What the output should be, with the file's edit and the changes that its sources have had since `base`. */
function merged(file: EditedOutput, base: KnownText, now: BuiltFile): Buffer {
  if (!isUtf8(file.content)) return file.content;
  const edited = withoutOthersBlocks(file, base.text);
  if (isSameContent(base.text, now.content) || meansTheSame(file.path, base.text, now.content)) return bufferOf(edited);
  const text = mergeLines(base.text, `${bufferOf(now.content)}`, edited);
  if (text === undefined)
    throw new EditRefused(`it changes lines that ${now.sources.join(" or ")} has changed too (${BY_HAND})`);
  return bufferOf(text);
}

/** No source gets another's text, unless `--into` asks for that. */
function refuseForeignText(built: BuiltFile, wanted: Buffer, { into, sourceAdded }: Reconciler): void {
  if (built.sources.some((source) => into.includes(source))) return;
  const foreign = sourceAdded(`${bufferOf(built.content)}`, `${wanted}`, built.sources);
  if (foreign)
    throw new EditRefused(
      `it has gained the text of ${foreign}, as if written for other targets (${BY_HAND}). To take it all as an edit, choose with --into <source>: ${built.sources.join(", ")}`,
    );
}

/** The sources of a joined file decide the order of its parts, and the blank lines between them. */
function hasSameLines(built: BuiltFile | undefined, content: Buffer, mayHaveMore: boolean): boolean {
  const lines = (of: string | Uint8Array) =>
    linesIn(`${bufferOf(of)}`)
      .map((line) => line.trim())
      .filter(Boolean);
  if (!built || !["context", "rule", "scoped-rule", "nested-context", "agent"].includes(built.surface)) return false;
  const [rendered, wanted] = [lines(built.content), lines(content)];
  return (mayHaveMore || rendered.length === wanted.length) && missingFrom(wanted, rendered).length === 0;
}

/** Why a file that no record describes holds no edit all the same, if it holds none. An empty text needs no mention. */
function whyUnedited(file: EditedOutput, { all }: KnownTexts, into: string[]): string | undefined {
  const same = all.filter(({ text }) => recordIfSame({ ...file.output, content: text }, file.content));
  const [first] = same;
  const hasNewComments = commentsToCarry(file).some((comment) => !first?.text.includes(comment));
  if (!first || (hasNewComments && first.today)) return undefined;
  if (first.today) return "";
  const isMeantAsEdit = successorOf(first, all)?.built.sources.some((source) => into.includes(source));
  return isMeantAsEdit
    ? undefined
    : "it is what its sources gave earlier, as after `git checkout`. `xcaf apply` updates it, and --into <source> takes it as an edit";
}

const asUsers = (record: FileRecord, { content }: EditedOutput) => ({ ...record, adopted: hashOf(content) });

/** What an apply has to know of a file whose edit is in its sources. */
interface CarriedFile {
  file: EditedOutput;
  record: FileRecord;
  rendering?: StoredRendering;
}

/** Whether an output says what was wanted, as far as its sources can. */
function saysWanted(output: BuiltFile, wanted: EditedOutput, compiled: VariationBuild, isGuess: boolean): boolean {
  if (isInStep(output, wanted) || hasSameLines(output, wanted.content, isGuess)) return true;
  const plain = (content: string | Uint8Array) => withoutRewording(`${bufferOf(content)}`, output, compiled);
  return isUtf8(wanted.content) && meansTheSame(output.path, plain(output.content), plain(wanted.content));
}

/** Throws an `EditRefused` if the rendering that the file came from cannot be told. */
function editOf(file: EditedOutput, renderings: KnownTexts, reconciler: Reconciler): OutputEdit<CarriedFile> {
  const { path } = file;
  const { into, project } = reconciler;
  // With --into, an earlier text counts as an edit of the one that replaced it.
  const others = renderings.all.filter(
    ({ today, text }) => today || !recordIfSame({ ...file.output, content: text }, file.content),
  );
  const { base, isGuess } = chooseBase(file, { ...renderings, all: others }, into);
  const successor = successorOf(base, others);
  if (!successor) throw new EditRefused(NO_SOURCE);

  function check(built: BuiltFile, wanted: EditedOutput, recompiled: VariationBuild): CarriedFile {
    const rebuilt = fileIn(recompiled, path);
    if (!rebuilt || !saysWanted(rebuilt, wanted, recompiled, isGuess ?? false))
      throw new EditRefused(`its source cannot say that (${BY_HAND})`);
    const isText = isUtf8(file.content);
    const baseOutput = { ...built, content: isText ? base.text : built.content };
    return {
      file,
      record: asUsers(recordIfSame(rebuilt, file.content) ?? recordAsOutdated(baseOutput, file.content), file),
      rendering: isText ? { path, sources: built.sources, text: withoutOthersBlocks(file, base.text) } : undefined,
    };
  }

  return {
    path,
    of: successor.of,
    renderedIn(compiled) {
      const built = fileIn(compiled, path);
      return { sources: built ? sourcesBehind(built, compiled) : [], content: built?.content ?? "" };
    },
    carry(compiled) {
      const built = fileIn(compiled, path);
      const source = built && reconciler.readerFor(built.targets);
      if (!built || !source) throw new EditRefused(NO_SOURCE);
      if (isFromPacks(project, built.sources))
        throw new EditRefused(`it ${howToOverride(project, built.sources[0] ?? "")}`);
      const wanted = { ...file, content: merged(file, base, built) };
      refuseForeignText(built, wanted.content, reconciler);
      if (!isSameContent(built.content, wanted.content))
        editWholeFile(built, wanted, { ...reconciler.editing(source, compiled), isGuess });
      return (recompiled) => check(built, wanted, recompiled);
    },
  };
}

/** Another file's edit may be about to change the sources of an unedited one, which must still be known then. */
function recordOfUnedited(file: EditedOutput, { all, isRecorded }: KnownTexts): FileRecord | undefined {
  const [record] = all.flatMap(({ text }) => recordIfSame({ ...file.output, content: text }, file.content) ?? []);
  // As at an apply, a file that no record has ever named is adopted.
  const isNew = !isRecorded && file.output.surface !== "relay";
  return record && isNew ? asUsers(record, file) : record;
}

export async function reconcileFiles(files: Map<EditedOutput, KnownTexts>, reconciler: Reconciler): Promise<void> {
  const { into, result } = reconciler;
  const records = new Map<EditedOutput, FileRecord | undefined>();
  const edits: OutputEdit<CarriedFile>[] = [];
  for (const [file, renderings] of files) {
    const unedited = whyUnedited(file, renderings, into);
    if (unedited) result.mentioned.push({ path: file.path, why: unedited });
    records.set(file, unedited === undefined ? undefined : recordOfUnedited(file, renderings));
    try {
      if (unedited === undefined) edits.push(editOf(file, renderings, reconciler));
    } catch (error) {
      reconciler.refuse(file.path, refusalFor(error).why);
    }
  }
  for (const { file, record, rendering } of await reconciler.carry(edits)) {
    records.set(file, record);
    if (rendering) result.renderings.push(rendering);
  }
  for (const [{ path, real }, record] of records)
    if (record) result.imported.files[path] = { ...record, real: real === path ? undefined : real };
}
