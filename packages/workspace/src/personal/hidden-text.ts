import type { Adapter, Build, BuiltFile } from "@xcaf/core";
import { decode, getOwn, hidingFile } from "@xcaf/core/internal";
import type { Snapshot } from "../commit/transaction.js";
import { bufferOf } from "../disk/content.js";
import { contentsOf } from "../plan/identify.js";
import { localStates } from "../records/history.js";
import { blockHashes } from "../text/blocks.js";

/** What a file has that no source gives: all of a hand-written one, or other tools' marked blocks in an output. */
function foreignText(path: string, { files }: Build, { disk, records }: Snapshot): string[] {
  const { bytes, real } = disk.inspect(path);
  if (!bytes) return [];
  const built = files.find((file) => file.path === path || file.path === real);
  const [record] = [...localStates(records), ...(records.sum ? [records.sum] : [])].flatMap((each) =>
    [path, real].flatMap((key) => getOwn(each.files, key) ?? []),
  );
  if (!built && !record) return [decode(bytes).trim()];
  const ownBlocks = { ...blockHashes(`${bufferOf(built?.content ?? "")}`), ...record?.blocks };
  return contentsOf(path, bytes, ownBlocks).blocks.map(({ lines }) => lines.join("\n"));
}

/**
 * A personal file may keep a runtime from reading another. Core has given it that file's contexts and rules, and this
 * adds the rest of that file.
 */
export function withHiddenText(build: Build, adapters: Adapter[], snapshot: Snapshot): Build {
  if (!build.personal) return build;
  const own = new Set(build.personal.paths);
  function completed(file: BuiltFile): BuiltFile {
    const loads = adapters.filter(({ id }) => file.targets.includes(id)).flatMap(({ layout }) => layout.loads);
    const hidden = loads.flatMap((load) =>
      [load.path].flat().filter((path) => hidingFile(path, load, (other) => other === file.path)),
    );
    const texts = hidden.flatMap((path) => foreignText(path, build, snapshot)).filter(Boolean);
    return texts.length > 0 ? { ...file, content: [...texts, `${bufferOf(file.content)}`].join("\n\n") } : file;
  }
  return { ...build, files: build.files.map((file) => (own.has(file.path) ? completed(file) : file)) };
}
