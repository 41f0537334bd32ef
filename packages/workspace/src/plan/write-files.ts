import { posix } from "node:path";
import type { BuiltFile, Diagnostic } from "@xcaf/core";
import { buildProblems, folderOf, getOwn, isSameContent, joinPath, meansTheSame, unique } from "@xcaf/core/internal";
import { workspaceProblems } from "../diagnostics/problems.js";
import { bufferOf, hashOf } from "../disk/content.js";
import type { PathInfo } from "../disk/disk.js";
import type { FileRecord } from "../records/formats.js";
import type { FileRecords } from "./file-records.js";
import { classifyFile, type FileState } from "./file-state.js";
import { isOffLimits } from "./guards.js";
import { blockFacts, type Contents } from "./identify.js";
import { withKeptBlocks } from "./kept-blocks.js";
import { markRestored, originalFor, setAside } from "./originals.js";
import { ofOthers, ofTargets, type PlanInput, type Step, type WorkingPlan } from "./types.js";

const HAS_MODES = process.platform !== "win32";

/** What is at `path`. If a switch removed a link there, this plans to restore the link, and looks through it. */
function throughRestoredLink(path: string, found: PathInfo, { disk }: PlanInput, plan: WorkingPlan): PathInfo {
  const link = getOwn(plan.next.links, path);
  delete plan.next.links[path];
  if (!link || found.kind !== "missing" || found.link) return found;
  const { to, targets, stub: isStub } = link;
  plan.steps.set(found.real, { action: "create", path, real: found.real, link: to, isStub, targets, sources: [] });
  return {
    ...disk.inspect(posix.isAbsolute(to) ? link.real : joinPath(posix.join(folderOf(found.real), to))),
    link: to,
  };
}

/** An existing file keeps its permissions, but for the executable bits, which follow the source. */
function modeFor(file: BuiltFile, { mode }: PathInfo, record: FileRecord | undefined): number | undefined {
  if (mode === undefined) return file.executable ? 0o777 : undefined;
  const executableForReaders = (mode & 0o444) >> 2;
  if (file.executable && HAS_MODES) return mode & 0o100 ? mode : mode | executableForReaders;
  return record?.executable ? mode & ~0o111 : mode;
}

/** One output, with what is at its path. */
interface PlannedFile {
  file: BuiltFile;
  /** The hash of its content. */
  rendered: string;
  found: PathInfo;
  /** Those of its targets that the plan is for. */
  targets: string[];
  contents?: Contents;
}

function write(
  { file, found, targets }: PlannedFile,
  after: Uint8Array | string,
  record: FileRecord | undefined,
  plan: WorkingPlan,
): Step {
  const { path, sources, needs } = file;
  const { real, bytes: before } = found;
  const step: Step = {
    action: before ? "update" : "create",
    path,
    real,
    targets,
    sources,
    before,
    after: bufferOf(after),
    mode: modeFor(file, found, record),
    needs: needs ? [needs] : [],
  };
  plan.steps.set(real, step);
  return step;
}

/** Leaves a file's bytes as they are, and corrects its permissions if need be. */
function keepBytes(output: PlannedFile, bytes: Buffer, record: FileRecord | undefined, plan: WorkingPlan): void {
  if (modeFor(output.file, output.found, record) !== output.found.mode) write(output, bytes, record, plan);
}

/** Writes the output or, if a switch set aside the user's own version of it, that version. Returns that one's hash. */
function replace(output: PlannedFile, state: FileState, { disk }: PlanInput, plan: WorkingPlan): string | undefined {
  const { file, found, contents } = output;
  const { real } = found;
  const original = originalFor(real, output.rendered, plan);
  const originalBytes = original && disk.inspect(original.keptAt).bytes;
  if (originalBytes) markRestored(original, plan);
  const after = withKeptBlocks(real, originalBytes ?? file.content, contents, plan);
  // The sources may have changed only inside a block that another tool has taken over.
  if (contents?.blocks.length && found.bytes?.equals(after)) return originalBytes && hashOf(after);
  const step = write(output, after, "record" in state ? state.record : undefined, plan);
  if (state.kind === "adopted-outdated" && contents) step.original = setAside(real, state.record, contents.own, plan);
  if (state.kind === "edited" || state.kind === "foreign") step.forced = true;
  return originalBytes && hashOf(after);
}

/** Acts on what is at an output's path. If the file will then be the user's own, it returns that file's hash. */
function planWrite(output: PlannedFile, state: FileState, input: PlanInput, plan: WorkingPlan): string | undefined {
  const { file, found, rendered, targets } = output;
  const { path } = file;
  const at = { file: path };
  const leave = (why: Diagnostic | false) => void (why && plan.diagnostics.push(why));
  // The runtime is meant to change an editable file, so that is neither drift nor an error.
  const isRuntimesEdit = file.editable && !input.force;
  switch (state.kind) {
    case "current":
      // CRLF alone is no edit, but a script with the wrong line endings does not run.
      if (file.executable && !state.bytes.equals(bufferOf(file.content)))
        write(output, file.content, state.record, plan);
      else keepBytes(output, state.bytes, state.record, plan);
      return undefined;
    case "adopted": {
      const original = originalFor(found.real, rendered, plan);
      keepBytes(output, state.bytes, state.record, plan);
      if (!state.record) plan.adopted.push(path);
      if (original?.hash === hashOf(output.contents?.own ?? state.bytes)) markRestored(original, plan);
      return hashOf(state.bytes);
    }
    case "edited":
      if (isRuntimesEdit) {
        const why = "its source changed, but the agent has edited it";
        return leave(state.lastWritten.rendered !== rendered && workspaceProblems.FILE_KEPT(at, path, why));
      }
      plan.drift.push({ kind: "edited", path, targets });
      plan.unexplained.push(path);
      return input.force ? replace(output, state, input, plan) : leave(workspaceProblems.FILE_EDITED(at, path));
    case "foreign":
      if (isRuntimesEdit) return undefined;
      plan.unexplained.push(path);
      return input.force ? replace(output, state, input, plan) : leave(workspaceProblems.FILE_FOREIGN(at, path));
    case "missing":
      plan.drift.push({ kind: "missing", path, targets });
      return replace(output, state, input, plan);
    case "new":
    case "outdated":
    case "adopted-outdated":
      return replace(output, state, input, plan);
  }
}

/** Plans every whole file of the build, and returns the real paths that they reach. */
export function planWrites(input: PlanInput, records: FileRecords, plan: WorkingPlan): Map<string, PathInfo> {
  const reached = new Map<string, { file: BuiltFile; found: PathInfo; adopted?: string }>();
  for (const file of input.build.files) {
    const { path, surface, executable, editable } = file;
    const targets = ofTargets(file.targets, input);
    if (targets.length === 0) continue;
    const found = throughRestoredLink(path, records.inspect(path, file.content), input, plan);
    if (isOffLimits(path, found, plan)) continue;

    const rendered = hashOf(file.content);
    // Links can make one file of two outputs. The first is planned, and the second has to agree with it.
    const first = reached.get(found.real);
    if (
      first &&
      !isSameContent(first.file.content, file.content) &&
      !meansTheSame(path, first.file.content, file.content)
    ) {
      const place = `${found.real}. A symlink makes them the same file`;
      plan.diagnostics.push(buildProblems.OUTPUT_COLLISION({ file: path }, place, first.file.path, path));
    }
    if (!first) {
      const { state, contents } = classifyFile(file, rendered, found, input, records);
      const adopted = planWrite({ file, rendered, found, targets, contents }, state, input, plan);
      reached.set(found.real, { file, found, adopted });
    }
    plan.next.files[path] = {
      targets: unique([...targets, ...ofOthers(getOwn(plan.next.files, path)?.targets, input)]).sort(),
      surface,
      rendered,
      adopted: reached.get(found.real)?.adopted,
      ...blockFacts(path, file.content, plan.steps.get(found.real)?.after ?? found.bytes ?? ""),
      real: found.real === path ? undefined : found.real,
      executable: executable || undefined,
      editable: editable || undefined,
    };
  }
  return new Map([...reached].map(([real, { found }]) => [real, found]));
}
