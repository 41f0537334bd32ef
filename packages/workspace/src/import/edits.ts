import type { BuiltFile, BuiltSharedFile, FoundFile, Resource } from "@xcaf/core";
import {
  canonical,
  changedKeys,
  describe,
  fileNameOf,
  isSameContent,
  meansTheSame,
  type ResourceVersion,
  resourcesIn,
  type SecretStore,
  type TargetReader,
  uniqueBy,
  valueOfClaims,
  versionsIn,
} from "@xcaf/core/internal";
import { stringify as toml } from "smol-toml";
import type { CompiledTarget } from "../build/compile-target.js";
import { bufferOf } from "../disk/content.js";
import { changeBody, changeValue, EditRefused, editHeader, hasBody } from "./patch.js";
import type { SourceChanges } from "./sources.js";

/** What it takes to carry one target's edits back to their sources. */
export interface EditContext {
  source: TargetReader;
  compiled: CompiledTarget;
  changes: SourceChanges;
  /** `<kind> <name>` of the project's resources. */
  taken: string[];
  secrets: SecretStore;
}

/** Gives each changed key to the file that sets it, and the text to the file that holds it. */
function carryOver(
  { origin }: Resource,
  before: ResourceVersion | undefined,
  after: ResourceVersion,
  { changes, secrets }: EditContext,
): void {
  for (const { key, from, to } of changedKeys(before, after, secrets)) {
    const { file, line = 1 } = origin.at([key]);
    changes.edit(file, (text) => editHeader(text, line, (document) => changeValue(document, [key], from, to)));
  }
  const [from = "", to = ""] = [before?.item.body, after.item.body];
  const holder = origin.files.findLast((path) => hasBody(changes.text(path))) ?? origin.files[0] ?? "";
  if (from !== to) changes.edit(holder, (text) => changeBody(text, from, to));
}

/** Brings an edit of a generated file back to its source. Throws a `EditRefused`. */
export function editWholeFile(built: BuiltFile, edited: FoundFile, editing: EditContext): void {
  const { compiled, changes } = editing;
  const owners = resourcesIn(compiled.selection).filter(({ origin }) =>
    origin.files.some((path) => built.sources.includes(path)),
  );
  const asset = owners
    .flatMap(({ assets }) => assets)
    .find(({ path, content }) => fileNameOf(path) === fileNameOf(built.path) && isSameContent(content, built.content));
  const copied = asset?.source ?? built.sources.find((path) => /^xcaf\/(provider|extras)\//.test(path));
  if (copied) {
    changes.edit(copied, () => edited.content);
    return;
  }

  const [resource, ...others] = uniqueBy(owners, ({ origin }) => canonical(origin.at(["name"])));
  if (others.length > 0)
    throw new EditRefused(`it holds several sources (${built.sources.join(", ")}), so edit the right one yourself`);
  const [before] = versionsIn(editing.source, editing.taken, {
    path: built.path,
    content: bufferOf(built.content),
  }).values();
  const [after] = versionsIn(editing.source, editing.taken, edited).values();
  if (!resource || !before || !after)
    throw new EditRefused(`it no longer reads as the ${resource ? describe(resource) : "file"} that was written`);
  carryOver(resource, before, after, editing);
}

/** Whether a file on disk means the same as the output at its path. */
export const isInStep = (built: BuiltFile | undefined, edited: FoundFile): boolean =>
  built !== undefined &&
  (isSameContent(built.content, edited.content) || meansTheSame(edited.path, built.content, edited.content));

/** The parts of a shared file that differ from what the sources give, each with its resource if it has one. */
export function editedParts(built: BuiltSharedFile, edited: FoundFile, editing: EditContext) {
  const value = valueOfClaims(built.claims);
  const content = bufferOf(built.format === "toml" ? toml(value) : JSON.stringify(value));
  const before = versionsIn(editing.source, editing.taken, { path: built.path, content });
  return [...versionsIn(editing.source, editing.taken, edited)].flatMap(([id, after]) => {
    if (canonical(before.get(id)?.keys) === canonical(after.keys)) return [];
    const resource = resourcesIn(editing.compiled.selection).find(
      ({ kind, name }) => id === (kind === "mcp" ? `mcp ${name}` : kind),
    );
    return [{ id, resource, carryOver: () => resource && carryOver(resource, before.get(id), after, editing) }];
  });
}
