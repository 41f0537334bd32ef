import type { BuiltFile, BuiltSharedFile, FoundFile, Resource } from "@xcaf/core";
import {
  canonical,
  describe,
  fileNameOf,
  gather,
  hookKeys,
  type Item,
  importItems,
  isSameContent,
  meansTheSame,
  type Source,
  safeKeys,
  unique,
  uniqueBy,
  valueOfClaims,
  withoutBlanks,
} from "@xcaf/core/internal";
import { stringify as toml } from "smol-toml";
import type { Compiled } from "../commands/applied.js";
import { bufferOf } from "../content.js";
import { changeBody, changeValue, editHeader, hasBody, Refusal } from "./patch.js";
import type { SourceChanges } from "./sources.js";

export interface Editing {
  source: Source;
  compiled: Compiled;
  changes: SourceChanges;
  /** `<kind> <name>` of the project's resources. */
  taken: string[];
  hide: Parameters<typeof safeKeys>[2]["hide"];
}

/** A resource's keys and text, as import would write them for one version of a file. */
interface Version {
  item: Item;
  keys: Record<string, unknown>;
}

/** By `<kind>`, or for a server by `<kind> <name>`. */
function versionsIn({ source, taken }: Editing, file: FoundFile): Map<string, Version> {
  const { id } = source.adapter;
  const { items } = gather([source], [file], true);
  const fitted = importItems({
    sources: [source],
    items,
    files: [file],
    targets: [id],
    taken: taken.filter((each) => each.startsWith("skill ") && !items.some(({ name }) => each === `skill ${name}`)),
  }).items;
  return new Map(
    fitted.map((item) => {
      const { native, ...fields } =
        item.kind === "hooks"
          ? hookKeys(fitted.filter(({ kind }) => kind === "hooks"))
          : { ...item.fields, native: item.native };
      const said = item.kind === "settings" ? (withoutBlanks(fields) as object | undefined) : fields;
      const keys = { ...said, native: Object.keys(native).length > 0 ? { [id]: native } : undefined };
      return [item.kind === "mcp" ? `mcp ${item.name}` : item.kind, { item, keys }];
    }),
  );
}

/** Gives each changed key to the file that sets it, and the text to the file that holds it. */
function carryOver(
  { origin }: Resource,
  before: Version | undefined,
  after: Version,
  { changes, hide }: Editing,
): void {
  const unset = { ...before?.keys };
  for (const key of unique([...Object.keys(unset), ...Object.keys(after.keys)])) {
    if (canonical(unset[key]) === canonical(after.keys[key])) continue;
    const [from, to] = [unset, after.keys].map((keys) => safeKeys({ [key]: keys[key] }, after.item, { hide })[key]);
    const { file, line = 1 } = origin.at([key]);
    changes.edit(file, (text) => editHeader(text, line, (document) => changeValue(document, [key], from, to)));
  }
  const [from = "", to = ""] = [before?.item.body, after.item.body];
  const holder = origin.files.findLast((path) => hasBody(changes.text(path))) ?? origin.files[0] ?? "";
  if (from !== to) changes.edit(holder, (text) => changeBody(text, from, to));
}

const resourcesOf = ({ selection }: Compiled): Resource[] => Object.values(selection).flatMap((held) => held ?? []);

/** Brings an edit of a generated file back to its source. Throws a `Refusal`. */
export function editWholeFile(built: BuiltFile, edited: FoundFile, editing: Editing): void {
  const { compiled, changes } = editing;
  const owners = resourcesOf(compiled).filter(({ origin }) =>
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
    throw new Refusal(`it holds several sources (${built.sources.join(", ")}), so edit the right one yourself`);
  const [before] = versionsIn(editing, { path: built.path, content: bufferOf(built.content) }).values();
  const [after] = versionsIn(editing, edited).values();
  if (!resource || !before || !after)
    throw new Refusal(`it no longer reads as the ${resource ? describe(resource) : "file"} that was written`);
  carryOver(resource, before, after, editing);
}

export const isInStep = (built: BuiltFile | undefined, edited: FoundFile): boolean =>
  built !== undefined &&
  (isSameContent(built.content, edited.content) || meansTheSame(edited.path, built.content, edited.content));

/** The parts of a shared file that differ from what the sources give, each with its resource if it has one. */
export function editedParts(built: BuiltSharedFile, edited: FoundFile, editing: Editing) {
  const value = valueOfClaims(built.claims);
  const content = bufferOf(built.format === "toml" ? toml(value) : JSON.stringify(value));
  const before = versionsIn(editing, { path: built.path, content });
  return [...versionsIn(editing, edited)].flatMap(([id, after]) => {
    if (canonical(before.get(id)?.keys) === canonical(after.keys)) return [];
    const resource = resourcesOf(editing.compiled).find(
      ({ kind, name }) => id === (kind === "mcp" ? `mcp ${name}` : kind),
    );
    return [{ id, resource, carryOver: () => resource && carryOver(resource, before.get(id), after, editing) }];
  });
}
