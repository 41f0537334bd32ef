// A personal file may keep a runtime from reading one of the team's, and then has to hold a copy of its text.
import type { Adapter, Build, BuiltFile, Diagnostic } from "@xcaf/core";
import {
  buildProblems,
  decode,
  getOwn,
  hidingFile,
  labelOf,
  loadMatcherOf,
  personalProblems,
} from "@xcaf/core/internal";
import type { Snapshot } from "../commit/transaction.js";
import { bufferOf } from "../disk/content.js";
import { contentsOf } from "../plan/identify.js";
import type { Plan } from "../plan/plan.js";
import type { Change } from "../plan/types.js";
import type { State } from "../records/formats.js";
import { localStates } from "../records/history.js";
import { blockHashes } from "../text/blocks.js";

const filesHiddenBy = (path: string, { layout }: Adapter): string[] =>
  layout.loads.flatMap((load) =>
    [load.path].flat().filter((each) => hidingFile(each, load, (other) => other === path)),
  );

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

function warnIfCut({ path, content }: BuiltFile, adapter: Adapter): Diagnostic[] {
  const { maxBytes } = loadMatcherOf(adapter.layout)(path) ?? {};
  const { length } = bufferOf(content);
  if (!maxBytes || length <= maxBytes) return [];
  return [{ ...buildProblems.TEXT_CUT({ file: path }, labelOf(adapter), path, length, maxBytes), target: adapter.id }];
}

/** Core has given such a file the hidden one's contexts and rules. This adds the rest. */
export function withHiddenText(build: Build, adapters: Adapter[], snapshot: Snapshot): Build {
  if (!build.personal) return build;
  const own = new Set(build.personal.paths);
  const diagnostics = [...build.diagnostics];
  function completed(file: BuiltFile): BuiltFile {
    const readers = adapters.filter(({ id }) => file.targets.includes(id));
    const hidden = readers.flatMap((adapter) => filesHiddenBy(file.path, adapter));
    const texts = hidden.flatMap((path) => foreignText(path, build, snapshot)).filter(Boolean);
    if (texts.length === 0) return file;
    const whole = { ...file, content: [...texts, `${bufferOf(file.content)}`].join("\n\n") };
    diagnostics.push(...readers.flatMap((adapter) => warnIfCut(whole, adapter)));
    return whole;
  }
  const files = build.files.map((file) => (own.has(file.path) ? completed(file) : file));
  return { ...build, files, diagnostics };
}

function warnOfCopies(code: "PERSONAL_HOLDS_COPY" | "PERSONAL_COPY_STALE", paths: string[], adapter: Adapter) {
  return paths.flatMap((path): Diagnostic[] => {
    const [hidden] = filesHiddenBy(path, adapter);
    return hidden
      ? [{ ...personalProblems[code]({ file: path }, labelOf(adapter), path, hidden), target: adapter.id }]
      : [];
  });
}

const personalPaths = (changes: Pick<Change, "action" | "path">[], wanted: Change["action"], { personal }: State) =>
  changes.filter(({ action, path }) => action === wanted && personal?.includes(path)).map(({ path }) => path);

/** For the apply that makes such a file, since a pull will not update it. */
export const newCopies = ({ steps, next }: Plan, adapter: Adapter): Diagnostic[] =>
  warnOfCopies("PERSONAL_HOLDS_COPY", personalPaths(steps, "create", next), adapter);

export const staleCopies = (pending: Pick<Change, "action" | "path">[], next: State, adapter: Adapter): Diagnostic[] =>
  warnOfCopies("PERSONAL_COPY_STALE", personalPaths(pending, "update", next), adapter);
