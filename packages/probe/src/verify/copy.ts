import { accessSync, constants, cpSync, lstatSync, realpathSync, statSync } from "node:fs";
import { basename } from "node:path";
import { limits } from "@xcaf/core/internal";
import { ifReadable, pathWithin } from "@xcaf/workspace/internal";
import type { Site } from "../lab/site.js";

export const NEVER_COPIED = [".git", ".xcaffold", "node_modules"];

/** Copies the files that `wants`. A link to a file becomes a file, so that nothing in the copy leads out of it. */
export function copyProject(root: string, site: Site, wants: (path: string) => boolean): void {
  const copyFrom = (folder: string, above: string[]) =>
    cpSync(`${root}/${folder}`, site.at(folder), {
      recursive: true,
      dereference: true,
      filter(source) {
        const path = pathWithin(root, source) ?? "";
        const stat = ifReadable(() => accessSync(source, constants.R_OK) ?? statSync(source));
        if (path === folder) return true;
        if (!stat || NEVER_COPIED.includes(basename(path))) return false;
        if (!stat.isDirectory()) return stat.isFile() && stat.size <= limits.assetBytes && wants(path);
        if (!lstatSync(source).isSymbolicLink()) return true;
        // A linked folder is followed only inside the project, and only once.
        const real = realpathSync(source);
        const holdsLink =
          pathWithin(real, realpathSync(`${root}/${path}/..`)) !== undefined || pathWithin(real, source) !== undefined;
        if (pathWithin(root, real) !== undefined && !holdsLink && !above.includes(real))
          copyFrom(path, [...above, real]);
        return false;
      },
    });
  copyFrom("", []);
}
