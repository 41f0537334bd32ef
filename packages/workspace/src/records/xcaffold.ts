import { join, resolve } from "node:path";
import type { Adapter } from "@xcaf/core";
import { joinPath, outputPathFault } from "@xcaf/core/internal";
import { parse } from "yaml";
import * as z from "zod";
import { ifPresent } from "../disk/host.js";
import type { Workspace } from "../sources/open.js";
import type { Ownership } from "./formats.js";
import { RECORDS_FOLDER } from "./paths.js";

const artifact = z.object({ path: z.string(), hash: z.string() });
const stateFile = z.object({
  targets: z.record(
    z.string(),
    z.object({ "output-dir": z.string().optional(), artifacts: z.array(artifact).nullish() }),
  ),
});

/** One that cannot be read proves nothing, so its files count as the user's. */
function parseState(text: string) {
  try {
    return stateFile.parse(parse(text, { logLevel: "error" })).targets;
  } catch {
    return {};
  }
}

/** The files that xcaffold's own state says it wrote for these targets. */
export function writtenByXcaffold(
  { fs, root, catalog, scope }: Workspace,
  outputRoot: string,
  adapters: Adapter[],
): Ownership[] {
  const folder = join(root, scope === "global" ? "state" : RECORDS_FOLDER);
  const names = adapters.length > 0 ? (ifPresent(() => fs.readdirSync(folder)) ?? []) : [];
  return names
    .filter((name) => name.endsWith(".xcaf.state"))
    .sort()
    .flatMap((name) => Object.entries(parseState(fs.readFileSync(join(folder, name), "utf8"))))
    .flatMap(([target, { "output-dir": outputDir = "", artifacts }]) => {
      const adapter = adapters.find(({ id }) => id === catalog.names.get(target));
      if (!adapter || (scope === "project" && resolve(root, outputDir) !== outputRoot)) return [];
      const files = (artifacts ?? []).flatMap(({ path: written, hash }) => {
        const path = written.startsWith("root:")
          ? joinPath(written.slice(5))
          : joinPath(adapter.layout.folder, written);
        return outputPathFault(path) ? [] : [[path, { targets: [adapter.id], surface: "other", rendered: hash }]];
      });
      return [{ files: Object.fromEntries(files), sharedFiles: {} }];
    });
}
