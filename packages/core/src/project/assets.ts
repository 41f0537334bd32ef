import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { projectProblems } from "../diagnostics/project.js";
import type { SourceFile } from "../manifest/source-file.js";
import type { Asset, Manifest } from "../model/kinds.js";
import { shownFile } from "../model/personal.js";
import { groupBy, memoize } from "../util/collections.js";
import { fileNameOf, folderOf, joinPath, pathFault } from "../util/paths.js";
import { prefixFinder } from "../util/prefixes.js";
import { VARS_FILE } from "../variables/project-variables.js";
import type { Layer } from "./layer.js";

type WithAssets = Manifest<"skill" | "workflow" | "hooks">;

const ASSET_FOLDERS = { skill: "xcaf/skills", workflow: "xcaf/workflows", hooks: "xcaf/hooks" };
export const PASS_THROUGH = /^xcaf\/(?:extras|provider)\/([^/]+)\/(.+)$/;

/** Files that only keep a folder in git, and the droppings of editors and file managers. */
const isLitter = (path: string) => /^(\.keep|\.gitkeep|\.DS_Store|Thumbs\.db)$|~$|\.sw[op]$/.test(fileNameOf(path));

const assetOf = (layer: Layer, file: SourceFile, path: string): Asset => ({
  path,
  content: file.content,
  executable: file.executable ?? false,
  source: shownFile(layer.prefix, file.path),
});

/** Returns a function that finds the files which a resource's `artifacts` name. */
export function assetFinder(layer: Layer, report: Diagnostic[]) {
  const ownerOf = (path: string) => path.split("/", 3).join("/");
  const byOwner = groupBy(layer.files, ({ path }) => ownerOf(path));
  const finderFor = memoize((owner) => prefixFinder(byOwner.get(owner) ?? [], ({ path }) => `${path}/`));
  const filesIn = (folder: string) => finderFor(ownerOf(folder))(`${folder}/`);

  return (resource: WithAssets, manifestPath: string): Asset[] => {
    const { kind, name, origin, artifacts = [] } = resource;
    if (artifacts.length === 0) return [];
    const byName = `${ASSET_FOLDERS[kind]}/${name}`;
    const home = [byName, folderOf(manifestPath)].find((folder) => filesIn(folder).length > 0);
    if (!home && folderOf(manifestPath) !== byName) {
      report.push(projectProblems.ASSETS_ABSENT(origin.at(["artifacts"]), shownFile(layer.prefix, byName)));
    }
    return artifacts.flatMap((artifact, index) => {
      const at = () => origin.at(["artifacts", index]);
      const fault = pathFault(artifact);
      const folder = joinPath(home ?? byName, artifact);
      const files = filesIn(folder);
      if (fault) report.push(manifestProblems.PATH_UNSAFE(at(), artifact, fault));
      else if (files.length === 0 && (home || folderOf(manifestPath) === byName)) {
        report.push(projectProblems.ASSET_MISSING(at(), shownFile(layer.prefix, folder)));
      }
      // The files of all a hook's folders go into one folder of scripts.
      const placeOf = (path: string) =>
        kind === "hooks" ? path.slice(folder.length + 1) || fileNameOf(path) : path.slice((home ?? byName).length + 1);
      return files.filter(({ path }) => !isLitter(path)).map((file) => assetOf(layer, file, placeOf(file.path)));
    });
  };
}

export type PassThroughFile = Asset & { target: string };

/** Files to copy untouched into a target's folder. Where paths clash, the last one wins. */
export function passThroughFiles(layers: Layer[]): PassThroughFile[] {
  return layers.flatMap((layer) =>
    layer.files.flatMap((file) => {
      const [, target, path] = PASS_THROUGH.exec(file.path) ?? [];
      return target && path && !isLitter(path) ? [{ ...assetOf(layer, file, path), target }] : [];
    }),
  );
}

export function unusedFiles(layer: Layer, used: ReadonlySet<string>): Diagnostic[] {
  const isKnown = (path: string) =>
    used.has(shownFile(layer.prefix, path)) ||
    isLitter(path) ||
    VARS_FILE.test(path) ||
    PASS_THROUGH.test(path) ||
    path.endsWith("/.gitignore");
  return layer.files
    .filter(({ path }) => !isKnown(path))
    .map(({ path }) => {
      const artifact = /^xcaf\/(?:skills|workflows|hooks)\/[^/]+\/([^/]+)/.exec(path)?.[1];
      const remedy = artifact
        ? `Add "${artifact}" to its resource's \`artifacts\`, or delete it.`
        : "Manifests end in .xcaf, and files to copy as they are go in xcaf/provider/<target>/.";
      return projectProblems.FILE_UNUSED({ file: shownFile(layer.prefix, path) }, remedy);
    });
}
