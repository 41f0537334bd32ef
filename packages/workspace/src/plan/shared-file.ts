import type { BuiltClaim, SharedFormat } from "@xcaf/core";
import { canonical, groupBy, sortBy, unique, uniqueBy } from "@xcaf/core/internal";
import { workspaceProblems } from "../diagnostics/problems.js";
import { hashOf } from "../disk/content.js";
import type { PathInfo } from "../disk/disk.js";
import type { ClaimRecord, SharedRecord } from "../records/formats.js";
import { decodeShared, SharedDocument } from "../splice/document.js";
import { idOf } from "./claim-records.js";
import { type EditedClaims, editClaims } from "./claims.js";
import type { FileRecords } from "./file-records.js";
import type { SharedHistory } from "./shared-history.js";
import { type Drift, ofOthers, ofTargets, type PlanInput, type WorkingPlan } from "./types.js";

/** One JSON or TOML file: what is on disk, what the build wants in it, and what the records say. */
export interface SharedFileInput {
  path: string;
  found: PathInfo;
  format: SharedFormat;
  seed: Record<string, unknown>;
  wanted: BuiltClaim[];
  history: SharedHistory;
}

/** What the edit starts from. */
type Starting =
  /** There is no file, or one that xcaf or xcaffold wrote whole. Nothing in it is the user's. */
  { kind: "fresh" } | { kind: "existing"; text: string | undefined; foundEmpty: string[][] };

type Outcome = { kind: "delete" } | { kind: "write"; after: Buffer } | { kind: "unchanged" };

function classifyStart({ path, found, history }: SharedFileInput, records: FileRecords): Starting {
  const { bytes } = found;
  const whole = records.describing(path, found);
  if (!bytes || (whole && whole.adopted !== hashOf(bytes))) return { kind: "fresh" };
  return {
    kind: "existing",
    text: decodeShared(bytes),
    foundEmpty: history.flatMap((record) => record.foundEmpty ?? []),
  };
}

/** `text` is the edited document's, if anything was edited. */
function classifyOutcome(
  { bytes, link }: PathInfo,
  document: SharedDocument,
  text: string | undefined,
  record: SharedRecord,
): Outcome {
  const isOursAndEmpty = record.claims.length === 0 && record.created && document.holdsOnly(record.created);
  if (bytes && !link && isOursAndEmpty) return { kind: "delete" };
  if (text === undefined || bytes?.equals(Buffer.from(text))) return { kind: "unchanged" };
  return { kind: "write", after: Buffer.from(text) };
}

/** The recorded claims of targets that this plan leaves as they are. */
function claimsOfOthers(history: SharedHistory, input: PlanInput): ClaimRecord[] {
  const held = history
    .flatMap(({ claims }) => claims)
    .filter(({ expected, targets }) => expected && ofOthers(targets, input).length > 0);
  return uniqueBy(held, idOf).map(({ expected: _expected, ...claim }) => ({
    ...claim,
    targets: ofOthers(claim.targets, input),
  }));
}

function nextRecord(
  input: SharedFileInput,
  starting: Starting,
  edit: EditedClaims,
  others: ClaimRecord[],
): SharedRecord {
  const claims = [...groupBy([...edit.records, ...others], idOf).values()].map((group) => ({
    ...group[0],
    targets: unique(group.flatMap((claim) => claim.targets)).sort(),
  }));
  const isCreatedNow = starting.kind === "fresh" && !input.found.link;
  const foundEmpty = sortBy(uniqueBy(edit.foundEmpty, canonical), canonical);
  return {
    format: input.format,
    created: isCreatedNow ? input.seed : input.history.find((record) => record.created)?.created,
    foundEmpty: foundEmpty.length > 0 ? foundEmpty : undefined,
    claims: sortBy(claims, idOf),
  };
}

function reportClashes(
  path: string,
  { clashes }: EditedClaims,
  { force, cleaning }: PlanInput,
  plan: WorkingPlan,
): void {
  for (const { key, edited, sources } of force ? [] : uniqueBy(clashes, (clash) => canonical(clash.key))) {
    const what = `"${key.join(".")}" in ${path}`;
    const at = { file: path };
    if (cleaning) plan.diagnostics.push(workspaceProblems.FILE_KEPT(at, what, "it was edited after xcaf wrote it"));
    else if (edited) plan.diagnostics.push(workspaceProblems.FILE_EDITED(at, what, sources));
    else plan.diagnostics.push(workspaceProblems.FILE_FOREIGN(at, what));
  }
}

function driftOf({ clashes, missing }: EditedClaims, { bytes }: PathInfo): Drift["kind"] | undefined {
  if (clashes.some(({ edited }) => edited)) return "edited";
  if (missing.length > 0) return bytes ? "edited" : "missing";
  return undefined;
}

function isStrictJson(text: string): boolean {
  try {
    JSON.parse(text.replace(/^\ufeff/, ""));
    return true;
  } catch {
    return false;
  }
}

/** Plans one shared file. Throws a `SyntaxFault` if it cannot be edited. */
export function planSharedFile(file: SharedFileInput, input: PlanInput, records: FileRecords, plan: WorkingPlan): void {
  const { path, found, format, seed, wanted, history } = file;
  const { force } = input;
  const recorded = history
    .flatMap(({ claims }) => claims)
    .filter(({ targets }) => ofTargets(targets, input).length > 0);
  const others = claimsOfOthers(history, input);
  const targets = unique([...wanted, ...recorded].flatMap((claim) => ofTargets(claim.targets, input))).sort();

  const starting = classifyStart(file, records);
  const existing = starting.kind === "existing" ? starting : undefined;
  const document = new SharedDocument(format, existing?.text, seed);
  const foundEmpty = existing?.foundEmpty ?? [];
  const edit = editClaims({ document, wanted, recorded, held: new Set(others.map(idOf)), foundEmpty, force });
  const text = document.result();
  const record = nextRecord(file, starting, edit, others);

  reportClashes(path, edit, input, plan);
  const drift = driftOf(edit, found);
  if (drift) plan.drift.push({ kind: drift, path, targets });
  if (record.claims.length > 0) plan.next.sharedFiles[found.real] = record;

  const { real, bytes: before, mode } = found;
  const sources = unique(wanted.flatMap((claim) => claim.sources));
  const forced = (force && edit.clashes.length > 0) || undefined;
  const step = { path, real, targets, sources, before, mode, forced, holdsUserKeys: existing !== undefined };
  const outcome = classifyOutcome(found, document, text, record);
  if (outcome.kind === "delete") plan.steps.set(real, { ...step, action: "delete" });
  if (outcome.kind === "write") {
    const needs = edit.written.flatMap((claim) => claim.needs ?? []);
    plan.steps.set(real, { ...step, action: before ? "update" : "create", after: outcome.after, needs });
  }

  const final = text ?? decodeShared(before);
  const needsStrictJson = ["json", "json-escaped"].includes(format) && wanted.length > 0;
  if (needsStrictJson && final && !isStrictJson(final)) {
    plan.diagnostics.push(workspaceProblems.SHARED_FILE_NOT_STRICT({ file: path }, path));
  }
}
