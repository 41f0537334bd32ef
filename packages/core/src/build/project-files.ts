import type { Adapter } from "../adapter/contract.js";
import { loadMatcherOf } from "../layout/loads.js";
import { textOf } from "../manifest/source-file.js";
import { passThroughFiles } from "../project/assets.js";
import type { Project } from "../project/project.js";
import { allOf, type Resources } from "../project/resources.js";
import type { FilesOnDisk } from "../references/checkout.js";
import type { ProjectFiles } from "../references/resolve.js";
import { importedPaths } from "../selection/imported.js";
import { once } from "../util/collections.js";
import { folderOf, foldersOf, joinPath } from "../util/paths.js";

type Entry = [path: string, content: string | Uint8Array | undefined];

/** What references are resolved against. `listed` are the adapters of the listed targets, since no other may count. */
export function projectFiles(
  project: Project,
  resources: Resources,
  listed: Adapter[],
  checkout: FilesOnDisk,
): ProjectFiles {
  // What the sources give at each path. A context or rule has no content here: each target gets it in its own way.
  const known = once(() => {
    const imported = allOf(resources).flatMap((resource) =>
      importedPaths(resource).flatMap((path): Entry[] => [
        [path, ["agent", "skill", "command"].includes(resource.kind) ? resource.body : undefined],
        ...(resource.kind === "skill" ? resource.assets : []).map(
          (asset): Entry => [joinPath(folderOf(path), asset.path), asset.content],
        ),
      ]),
    );
    const passedThrough = passThroughFiles(project.layers).flatMap(({ target, path, content }) =>
      listed.filter(({ id }) => id === target).map(({ layout }): Entry => [joinPath(layout.folder, path), content]),
    );
    return new Map([...imported, ...passedThrough]);
  });
  const knownFolders = once(() => new Set([...known().keys()].flatMap(foldersOf)));
  const matchers = listed.map(({ layout }) => loadMatcherOf(layout));
  return {
    checkout,
    knownAs: (path) => (known().has(path) ? "file" : knownFolders().has(path) ? "folder" : undefined),
    isInstructions: (path) =>
      known().has(path) ? known().get(path) === undefined : matchers.some((loadOf) => loadOf(path)),
    textOf(path) {
      const content = known().get(path);
      return content === undefined ? checkout.textOf(path) : textOf({ path, content }, []);
    },
  };
}
