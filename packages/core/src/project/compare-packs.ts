import { isSameContent, type SourceFile } from "../manifest/source-file.js";
import { describe } from "../model/kinds.js";
import { canonical, groupBy, sortBy, unique } from "../util/collections.js";
import { fileNameOf, folderOf } from "../util/paths.js";
import { definitionsOf, parseLayer } from "./layer.js";
import { nameOf } from "./read-definition.js";

export interface ItemChange {
  kind: string;
  name: string;
  change: "added" | "changed" | "removed";
}

const NO_VALUES = { variables: new Map(), env: new Map() };

/** Each item of some sources. `folder` is set if it has one to itself, for its overrides and its files. */
function itemsIn(files: SourceFile[]) {
  const items = definitionsOf(parseLayer(files, "", "pack"))
    .filter(({ kind }) => kind !== "project" && kind !== "global")
    .map((definition) => {
      const { kind, path, document } = definition;
      const folder = fileNameOf(path) === `${kind}.xcaf` && path.split("/").length > 3 ? folderOf(path) : undefined;
      return { kind, name: nameOf(definition, NO_VALUES) ?? "", folder, text: [document.header, document.body] };
    });
  return groupBy(items, describe);
}

function differingPaths(before: SourceFile[], after: SourceFile[]): string[] {
  return [...groupBy([...before, ...after], ({ path }) => path)].flatMap(([path, [old, fresh]]) =>
    old && fresh && old.executable === fresh.executable && isSameContent(old.content, fresh.content) ? [] : path,
  );
}

/** The items that differ between two versions of a pack's sources. */
export function comparePacks(before: SourceFile[], after: SourceFile[]): ItemChange[] {
  const [earlier, later] = [itemsIn(before), itemsIn(after)];
  const paths = differingPaths(before, after);
  const changes = unique([...earlier.keys(), ...later.keys()]).flatMap((id): ItemChange[] => {
    const [old = [], fresh = []] = [earlier.get(id), later.get(id)];
    const { kind, name, folder } = (fresh[0] ?? old[0]) as (typeof old)[number];
    if (old.length === 0 || fresh.length === 0) return [{ kind, name, change: old.length === 0 ? "added" : "removed" }];
    const [oldText, freshText] = [old, fresh].map((versions) => canonical(versions.map(({ text }) => text)));
    const isChanged = oldText !== freshText || paths.some((path) => folder && path.startsWith(`${folder}/`));
    return isChanged ? [{ kind, name, change: "changed" }] : [];
  });
  return sortBy(changes, ({ kind, name }) => `${kind} ${name}`);
}
