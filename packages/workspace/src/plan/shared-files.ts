import type { BuiltClaim, BuiltSharedFile } from "@xcaf/core";
import { buildProblems, canonical, groupBy, locate, unique } from "@xcaf/core/internal";
import { workspaceProblems } from "../diagnostics/problems.js";
import type { PathInfo } from "../disk/disk.js";
import { SyntaxFault } from "../splice/splicer.js";
import type { FileRecords } from "./file-records.js";
import { isOffLimits } from "./guards.js";
import { planSharedFile, type SharedFileInput } from "./shared-file.js";
import { type SharedHistory, sharedHistories } from "./shared-history.js";
import { ofTargets, type PlanInput, type WorkingPlan } from "./types.js";

/**
 * A shared file's part in a plan. `wanted`: the build has claims in it. `released`: it only had some. `collides`: it
 * is wanted, and is also a whole output. `gone`: it had claims, and has since been removed or replaced. `unrelated`:
 * its claims are other targets'.
 */
type Involvement = "wanted" | "released" | "collides" | "gone" | "unrelated";

function classify(
  isWanted: boolean,
  history: SharedHistory,
  found: PathInfo,
  reached: Map<string, PathInfo>,
  input: PlanInput,
): Involvement {
  const isWholeOutput = reached.has(found.real);
  if (isWanted) return isWholeOutput ? "collides" : "wanted";
  const hadOurClaims = history.some(({ claims, setAside = [] }) =>
    [...claims, ...setAside].some(({ targets }) => ofTargets(targets, input).length > 0),
  );
  if (!hadOurClaims) return "unrelated";
  return isWholeOutput || found.kind !== "file" || found.real !== history[0]?.path ? "gone" : "released";
}

/** The build's shared files with the claims of this plan's targets, by real path. */
function wantedFiles(input: PlanInput, plan: WorkingPlan): Map<string, BuiltSharedFile[]> {
  const { disk, build } = input;
  const files = build.sharedFiles.flatMap((file) => {
    const claims = file.claims
      .map((claim) => ({ ...claim, targets: ofTargets(claim.targets, input) }))
      .filter(({ targets }) => targets.length > 0);
    const leftOut = file.leftOut?.filter(({ targets }) => ofTargets(targets, input).length > 0) ?? [];
    const isWanted = claims.length + leftOut.length > 0 && !isOffLimits(file.path, disk.inspect(file.path), plan);
    return isWanted ? [{ ...file, claims, leftOut }] : [];
  });
  return groupBy(files, ({ path }) => disk.inspect(path).real);
}

/** The claims for one real file. Several outputs can reach it through links, and they have to agree. */
function claimsIn(files: BuiltSharedFile[], real: string, plan: WorkingPlan): BuiltClaim[] {
  const all = files.flatMap(({ path, claims }) => claims.map((claim) => ({ path, claim })));
  return [...groupBy(all, ({ claim }) => canonical(claim.entry ? [claim.key, claim.value] : claim.key)).values()].map(
    (group) => {
      const [{ path, claim }] = group;
      const rival = group.find((other) => canonical(other.claim.value) !== canonical(claim.value));
      if (rival) {
        const place = `"${claim.key.join(".")}" in ${real}. A symlink makes them the same file`;
        plan.diagnostics.push(buildProblems.OUTPUT_COLLISION({ file: rival.path }, place, path, rival.path));
      }
      return { ...claim, targets: unique(group.flatMap((other) => other.claim.targets)).sort() };
    },
  );
}

function planUnlessInvalid(file: SharedFileInput, input: PlanInput, records: FileRecords, plan: WorkingPlan): void {
  const { path, found } = file;
  try {
    planSharedFile(file, input, records, plan);
  } catch (error) {
    if (!(error instanceof SyntaxFault)) throw error;
    // A space takes the place of each CR, so that offsets stay right.
    const at = locate(path, new TextDecoder().decode(found.bytes).replaceAll("\r\n", " \n"), error.offset);
    plan.diagnostics.push(workspaceProblems.SHARED_FILE_INVALID(at, path, error.message));
  }
}

/** Plans every file that has, or had, claims. `reached` holds the real paths of the build's files, and gains these. */
export function planSharedFiles(
  input: PlanInput,
  records: FileRecords,
  reached: Map<string, PathInfo>,
  plan: WorkingPlan,
): void {
  const wanted = wantedFiles(input, plan);
  const histories = sharedHistories(input);
  for (const real of unique([...wanted.keys(), ...histories.keys()])) {
    const files = wanted.get(real) ?? [];
    const history = histories.get(real) ?? [];
    const { path = real, format = "json" } = files[0] ?? history[0] ?? {};
    const found = input.disk.inspect(path);
    const involvement = classify(files.length > 0, history, found, reached, input);
    if (involvement === "unrelated") continue;
    for (const record of history) delete plan.next.sharedFiles[record.path];
    if (involvement === "collides") {
      const place = `${real}. A symlink makes them the same file`;
      plan.diagnostics.push(buildProblems.OUTPUT_COLLISION({ file: path }, place, path, "another output"));
    }
    if (involvement === "wanted") reached.set(real, found);
    if (involvement === "wanted" || involvement === "released") {
      const seed = Object.assign({}, ...files.map((file) => file.seed));
      const leftOut = files.flatMap((file) => file.leftOut ?? []);
      const file = { path, found, format, seed, history, leftOut, wanted: claimsIn(files, real, plan) };
      planUnlessInvalid(file, input, records, plan);
    }
  }
}
