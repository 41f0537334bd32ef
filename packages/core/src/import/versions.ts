import { splitCommas } from "../manifest/conform.js";
import type { Resource } from "../selection/types.js";
import { canonical, groupBy, unique } from "../util/collections.js";
import { gather, type ImportItem, type LinkedFile, type TargetReader } from "./gather.js";
import { cleanName } from "./group.js";
import { hookKeys, verbatimHooks } from "./hooks.js";
import { importItems } from "./import.js";
import { safeKeys } from "./manifests.js";
import type { SecretStore } from "./secret-store.js";
import { type KeyValues, withoutBlanks } from "./values.js";

/** A resource's keys and text, as import would write them for one version of a file. */
export interface ResourceVersion {
  item: ImportItem;
  keys: KeyValues;
  /** For hooks: all of the file's entries, as `native` would hold them. */
  verbatim?: KeyValues;
}

/** The project's skills. One file is compiled with only those that it has to do with, however many there are. */
export class TakenSkills {
  private readonly byLowerCase;

  /** `taken` is as for `importItems`. */
  constructor(taken: string[]) {
    const skills = taken.filter((id) => id.startsWith("skill "));
    this.byLowerCase = groupBy(skills, (id) => id.toLowerCase());
  }

  /** Those that the items list, or whose names theirs may clash with. An item's own is not among them. */
  about(items: ImportItem[]): string[] {
    const own = new Set(items.map(({ name }) => `skill ${name}`));
    const listed = items.flatMap(({ fields }) =>
      [fields.skills ?? []].flat().flatMap((name) => [`${name}`, ...splitCommas(`${name}`)]),
    );
    return unique([...listed, ...items.map(cleanName)].map((name) => `skill ${name.trim()}`.toLowerCase()))
      .flatMap((id) => this.byLowerCase.get(id) ?? [])
      .filter((id) => !own.has(id));
  }
}

/** The resources in one file, by `<kind>` or, for a server, by `mcp <name>`. */
export function versionsIn(source: TargetReader, skills: TakenSkills, file: LinkedFile): Map<string, ResourceVersion> {
  const { id } = source.adapter;
  const { items } = gather([source], [file], true);
  const fitted = importItems({
    sources: [source],
    items,
    files: [file],
    targets: [id],
    taken: skills.about(items),
  }).items;
  const hooks = fitted.filter(({ kind }) => kind === "hooks");
  return new Map(
    fitted.map((item) => {
      const { native, ...fields } = item.kind === "hooks" ? hookKeys(hooks) : { ...item.fields, native: item.native };
      const written = item.kind === "settings" ? (withoutBlanks(fields) as object | undefined) : fields;
      const keys = { ...written, native: Object.keys(native).length > 0 ? { [id]: native } : undefined };
      return [
        item.kind === "mcp" ? `mcp ${item.name}` : item.kind,
        { item, keys, verbatim: item.kind === "hooks" ? verbatimHooks(hooks) : undefined },
      ];
    }),
  );
}

/**
 * Whether the file has none of a block's `events`, because the runner has them. A hook that is added to the file is
 * written for that runtime, and so cannot join them.
 */
const hasOnlyNativeHooks = (resource: Resource, target: string, before: ResourceVersion | undefined) =>
  resource.kind === "hooks" &&
  (resource.dialect ?? target) !== target &&
  canonical(before?.verbatim ?? {}) === canonical(resource.native);

/** Each key of `resource` that differs between two versions, with both values as a manifest would hold them. */
export function changedKeys(
  before: ResourceVersion | undefined,
  after: ResourceVersion,
  secrets: SecretStore,
  resource: Resource,
) {
  const { target } = after.item;
  const keysOf = (version: ResourceVersion | undefined): KeyValues =>
    version && hasOnlyNativeHooks(resource, target, before)
      ? { native: { [target]: version.verbatim } }
      : (version?.keys ?? {});
  const [earlier, later] = [keysOf(before), keysOf(after)];
  const item = after.item.kind === "hooks" ? { ...after.item, name: "hooks" } : after.item;
  const asWritten = (keys: KeyValues, key: string) => safeKeys({ [key]: keys[key] }, item, { secrets })[key];
  return unique([...Object.keys(earlier), ...Object.keys(later)])
    .filter((key) => canonical(earlier[key]) !== canonical(later[key]))
    .map((key) => ({ key, from: asWritten(earlier, key), to: asWritten(later, key) }));
}
