// Turns the difference between two versions of an output into changes to its sources.
import type { BuiltFile, BuiltSharedFile, FoundFile, Resource } from "@xcaf/core";
import {
  canonical,
  changedKeys,
  describe,
  fileNameOf,
  groupBy,
  isSameContent,
  type LinkedFile,
  looksSecret,
  meansTheSame,
  type ResourceVersion,
  type SecretStore,
  safeBody,
  type TakenSkills,
  type TargetBuild,
  type TargetReader,
  uniqueBy,
  valueOfClaims,
  versionsIn,
} from "@xcaf/core/internal";
import { linesIn } from "@xcaf/relay/internal";
import { stringify as toml } from "smol-toml";
import type { CompiledRequest } from "../build/compile-request.js";
import { bufferOf } from "../disk/content.js";
import { commentsOf } from "../text/comments.js";
import { wordsLost } from "../text/words.js";
import { resourcesFrom, resourcesOf } from "./build-index.js";
import { type SourceText, splitEdit } from "./parts.js";
import { addComments, bodyIn, changeBody, EditRefused } from "./patch.js";
import { additionsIn, changeValue } from "./patch-value.js";
import { inSourceSyntax, renamedServer } from "./source-syntax.js";
import type { HeaderEditor, SourceChanges } from "./sources.js";
import { wayBack } from "./wording.js";

/** What it takes to carry one target's edits back to their sources. */
export interface EditContext {
  source: TargetReader;
  /** The build that the edited file came from. */
  compiled: CompiledRequest;
  changes: SourceChanges;
  /** Takes the line numbers of `compiled`'s resources, also after an earlier edit has moved those lines. */
  editHeaderAt: HeaderEditor;
  skills: TakenSkills;
  secrets: SecretStore;
  /** The source files that `--into` names. */
  into: string[];
  /** The rendering that the file came from is not known, so what the file lacks may be newer than the file. */
  isGuess?: boolean;
}

/** Gives each changed key to the file that sets it. */
function carryKeys(
  resource: Resource,
  before: ResourceVersion | undefined,
  after: ResourceVersion,
  { changes, editHeaderAt, secrets }: EditContext,
): void {
  for (const { key, from, to } of changedKeys(before, after, secrets, resource)) {
    // A block adds up with those of packs. Where only a pack sets the key, the project's own manifest gets what is new.
    const isPacksKey = !resource.origin.pack && changes.isInPack(resource.origin.at([key]).file);
    const at = resource.origin.at(isPacksKey ? [] : [key]);
    const path = resource.origin.pathInHeader?.(key) ?? [key];
    const [was, is] = isPacksKey ? [undefined, additionsIn(to, from)] : [from, to];
    editHeaderAt(at, (document) => changeValue(document, [...path], was, is));
  }
}

/** One source's part of a file, with the way back from how it reads there to how the source has it. */
interface WordedPart extends SourceText {
  asAuthored(text: string): string;
}

/** The text that each source gives a file. An agent with a blueprint of its own holds that blueprint's texts too. */
function partsOf(owners: Resource[], path: string, { changes, compiled, source }: EditContext): WordedPart[] {
  const target = compiled.targets.get(source.adapter.id) as TargetBuild;
  const written = (file: string) => (changes.mayEdit(file) ? bodyIn(changes.text(file)) : "");
  return owners.flatMap((owner) => {
    const { kind, origin, body } = owner;
    const asAuthored = wayBack(owner, path, target);
    const isComposed = (kind === "agent" && owner.blueprint) || body === "";
    const files = origin.files.filter((file) => written(file) !== "");
    if (isComposed && files.length > 0) return files.map((file) => ({ file, text: written(file), asAuthored }));
    return [{ file: files.at(-1) ?? origin.files[0] ?? "", text: target.wordingIn(owner, path).text, asAuthored }];
  });
}

function carryText(owners: Resource[], before: string, after: string, edited: LinkedFile, editing: EditContext): void {
  if (before === after) return;
  const { changes, secrets, into } = editing;
  const parts = partsOf(owners, edited.path, editing);
  const [only] = parts;
  const isWhole =
    only && parts.length === 1 && (only.text === before || !before.includes(only.text) || only.text === "");
  const edits = isWhole ? [{ ...only, text: before, edited: after }] : splitEdit(before, after, parts, into);
  for (const { file, text, edited: changed, asAuthored } of edits) {
    const asSource = (version: string) =>
      safeBody(asAuthored(version), { ...edited, name: owners[0]?.name ?? "" }, secrets);
    const wouldLoseText = editing.isGuess && !into.includes(file) && wordsLost(text, changed) > 0;
    if (!wouldLoseText) changes.edit(file, (source) => changeBody(source, asSource(text), asSource(changed)));
  }
}

/** The comments in a file's header, but for any that would bring a secret into git. */
export const commentsToCarry = ({ path, content, isIgnored }: LinkedFile): string[] =>
  commentsOf(path, `${bufferOf(content)}`).filter((comment) => !(isIgnored && looksSecret(comment)));

/** The resources that a file is rendered from, in the order of its sources. */
function ownersOf(built: BuiltFile, compiled: CompiledRequest): Resource[] {
  const ranks = new Map(built.sources.map((file, index) => [file, index]));
  const rank = ({ origin }: Resource) => ranks.get(origin.files[0] ?? "") ?? -1;
  const all = built.targets.flatMap((target) => resourcesFrom(built.sources, target, compiled));
  return uniqueBy(all, ({ origin }) => canonical(origin.at(["name"]))).sort((a, b) => rank(a) - rank(b));
}

/** The source that a file is a plain copy of, if it is one. */
function copiedSource(built: BuiltFile, owners: Resource[]): string | undefined {
  const isCopy = ({ path, content }: Resource["assets"][number]) =>
    fileNameOf(path) === fileNameOf(built.path) && isSameContent(content, built.content);
  return (
    owners.flatMap(({ assets }) => assets).find(isCopy)?.source ??
    built.sources.find((path) => /^xcaf\/(provider|extras)\//.test(path))
  );
}

/** A file's manifests, and the assets of which it may be a copy. */
export function sourcesBehind(built: BuiltFile, compiled: CompiledRequest): string[] {
  const assets = ownersOf(built, compiled).flatMap((owner) => owner.assets);
  const namesakes = assets.filter(({ path }) => fileNameOf(path) === fileNameOf(built.path));
  return [...built.sources, ...namesakes.map(({ source }) => source)];
}

const plainText = (content: string | Uint8Array) =>
  linesIn(`${bufferOf(content)}`)
    .join("\n")
    .trim();

/** Changes the sources of `built` so that they give `edited`. Throws an `EditRefused`. */
export function editWholeFile(built: BuiltFile, edited: LinkedFile, editing: EditContext): void {
  const { compiled, changes, source, skills } = editing;
  const owners = ownersOf(built, compiled);
  const copied = copiedSource(built, owners);
  if (copied) {
    if (edited.isIgnored && looksSecret(`${bufferOf(edited.content)}`) && !looksSecret(changes.text(copied)))
      throw new EditRefused("it now holds what looks like a secret, and its source is a plain copy that git would add");
    changes.edit(copied, () => edited.content);
    return;
  }

  const isText = ({ kind }: Resource) => kind === "context" || kind === "rule";
  if (owners.length > 1 && owners.every(isText)) {
    carryText(owners, plainText(built.content), plainText(edited.content), edited, editing);
    return;
  }
  const resource = owners.find((owner) => !isText(owner)) ?? owners[0];
  const [before] = versionsIn(source, skills, { ...edited, content: bufferOf(built.content) }).values();
  const [after] = versionsIn(source, skills, edited).values();
  if (!resource) throw new EditRefused("no source stands behind it");
  if (!before && isText(resource) && !plainText(built.content).startsWith("---")) {
    // The reader does not know this path, as with a context's own `output`.
    carryText([resource], plainText(built.content), plainText(edited.content), edited, editing);
    return;
  }
  if (!before || !after) throw new EditRefused(`it no longer reads as the ${describe(resource)} that was written`);
  const [from, to] = inSourceSyntax(resource, before, after);
  carryKeys(resource, from, to, editing);
  carryText([resource], from.item.body ?? "", to.item.body ?? "", edited, editing);
  const { file, line = 1 } = resource.origin.at(["name"]);
  const comments = resource.kind === "context" ? [] : commentsToCarry(edited);
  if (comments.length > 0) changes.edit(file, (text) => addComments(text, line, comments));
}

/** Whether a file on disk means the same as the output at its path. */
export const isInStep = (built: BuiltFile | undefined, edited: FoundFile): boolean =>
  built !== undefined &&
  (isSameContent(built.content, edited.content) || meansTheSame(edited.path, built.content, edited.content));

/** A shared file's resources, by the ids that `versionsIn` gives them. */
export type SharedParts = Map<string, ResourceVersion>;

/** The parts of the file as it would be with nothing but the build's claims. */
export function builtParts(built: BuiltSharedFile, file: LinkedFile, { source, skills }: EditContext): SharedParts {
  const value = valueOfClaims(built.claims);
  const content = bufferOf(built.format === "toml" ? toml(value) : JSON.stringify(value));
  return versionsIn(source, skills, { ...file, content });
}

export const keysOfPart = (parts: SharedParts, id: string): string => canonical(parts.get(id)?.keys ?? {});

interface EditedParts {
  /** The parts that differ from what the sources give, each with its resource if it has one. */
  parts: { id: string; keys: string; resource: Resource | undefined; carryOver: () => void }[];
  /** The resources of which nothing is left in the file. */
  deleted: Resource[];
}

export function editedParts(
  built: BuiltSharedFile,
  before: SharedParts,
  edited: LinkedFile,
  editing: EditContext,
): EditedParts {
  const { source, skills, compiled } = editing;
  const now = versionsIn(source, skills, edited);
  const resources = resourcesOf(source.adapter.id, compiled);
  const byId = groupBy(resources, ({ kind, name }) => (kind === "mcp" ? `mcp ${name}` : kind));
  const resourceOf = (id: string) => byId.get(id)?.[0] ?? renamedServer(id, built, resources);
  const parts = [...now].flatMap(([id, after]) => {
    const keys = keysOfPart(now, id);
    if (keysOfPart(before, id) === keys) return [];
    const resource = resourceOf(id);
    const carryOver = () => resource && carryKeys(resource, before.get(id), after, editing);
    return [{ id, keys, resource, carryOver }];
  });
  return { parts, deleted: [...before.keys()].flatMap((id) => (now.has(id) ? [] : (resourceOf(id) ?? []))) };
}
