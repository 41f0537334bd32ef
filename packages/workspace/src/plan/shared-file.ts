import type { BuiltClaim, SharedFormat } from "@xcaf/core";
import { canonical, groupBy, sortBy, unique, uniqueBy } from "@xcaf/core/internal";
import { hashOf } from "../disk/content.js";
import type { PathInfo } from "../disk/disk.js";
import type { ClaimRecord, SharedRecord } from "../records/formats.js";
import { decodeShared, SharedDocument } from "../splice/document.js";
import { idOf } from "./claim-records.js";
import { type EditedClaims, editClaims } from "./claims.js";
import { earlierLayout, earlierTexts } from "./earlier-texts.js";
import type { FileRecords } from "./file-records.js";
import { removeLeftOut } from "./left-out.js";
import { inOrderOfPrecedence } from "./precedence.js";
import type { SharedHistory } from "./shared-history.js";
import { reportClaims } from "./shared-report.js";
import { ofOthers, ofTargets, type PlanInput, type WorkingPlan } from "./types.js";

/** One JSON or TOML file: what is on disk, what the build wants in it, and what the records say. */
export interface SharedFileInput {
  path: string;
  found: PathInfo;
  format: SharedFormat;
  seed: Record<string, unknown>;
  wanted: BuiltClaim[];
  leftOut: BuiltClaim[];
  history: SharedHistory;
}

/** What the edit starts from. */
type Starting =
  /** There is no file, or one that xcaf or xcaffold wrote whole. Nothing in it is the user's. */
  { kind: "fresh" } | { kind: "existing"; text: string | undefined; foundEmpty: string[][] };

type Outcome = { kind: "delete" } | { kind: "write"; after: Buffer } | { kind: "unchanged" };

function classifyStart({ path, found, history }: SharedFileInput, records: FileRecords): Starting {
  const { bytes } = found;
  if (!bytes || records.identify(path, found)?.isUsers === false) return { kind: "fresh" };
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

const unlessEmpty = <T>(items: T[]) => (items.length > 0 ? items : undefined);

function nextRecord(
  input: SharedFileInput,
  starting: Starting,
  edit: EditedClaims,
  others: ClaimRecord[],
  setAsideByOthers: ClaimRecord[],
): SharedRecord {
  const claims = [...groupBy([...edit.records, ...others], idOf).values()].map((group) => ({
    ...group[0],
    targets: unique(group.flatMap((claim) => claim.targets)).sort(),
  }));
  const isCreatedNow = starting.kind === "fresh" && !input.found.link;
  return {
    format: input.format,
    created: isCreatedNow ? input.seed : input.history.find((record) => record.created)?.created,
    foundEmpty: unlessEmpty(sortBy(uniqueBy(edit.foundEmpty, canonical), canonical)),
    claims: sortBy(claims, idOf),
    setAside: unlessEmpty([...edit.setAside, ...setAsideByOthers]),
    usersEntries: edit.usersEntries,
  };
}

/** Plans one shared file. Throws a `SyntaxFault` if it cannot be edited. */
export function planSharedFile(file: SharedFileInput, input: PlanInput, records: FileRecords, plan: WorkingPlan): void {
  const { path, found, format, seed, wanted, history } = file;
  const { force, cleaning, adopts } = input;
  const isOurs = ({ targets }: ClaimRecord) => ofTargets(targets, input).length > 0;
  const recorded = history.flatMap(({ claims }) => claims).filter(isOurs);
  const others = claimsOfOthers(history, input);
  const allSetAside = uniqueBy(
    history.flatMap((record) => record.setAside ?? []),
    idOf,
  );
  const setAside = allSetAside.filter(isOurs);
  const targets = unique(
    [...wanted, ...recorded, ...setAside].flatMap((claim) => ofTargets(claim.targets, input)),
  ).sort();

  const starting = classifyStart(file, records);
  const existing = starting.kind === "existing" ? starting : undefined;
  const document = new SharedDocument(format, existing?.text, seed);
  removeLeftOut(document, file.leftOut);
  const edit = editClaims({
    document,
    wanted,
    recorded,
    held: new Set(others.map(idOf)),
    foundEmpty: existing?.foundEmpty ?? [],
    setAside,
    usersEntries: history[0]?.usersEntries,
    force,
    cleaning,
    adopts,
  });
  const spliced = document.result();
  const laidOut =
    spliced && (earlierLayout(document, format, history, [...wanted, ...recorded, ...setAside]) ?? spliced);
  const text = inOrderOfPrecedence(laidOut ?? existing?.text, format, wanted) ?? laidOut;
  const finalText = text ?? decodeShared(found.bytes);
  const record = nextRecord(
    file,
    starting,
    edit,
    others,
    allSetAside.filter((claim) => !isOurs(claim)),
  );
  record.seen = hashOf(finalText ?? "");
  if (input.isOwnFolder)
    record.earlier = earlierTexts(history, record, document, text === undefined ? undefined : existing?.text);
  if (record.claims.length > 0 || record.setAside) plan.next.sharedFiles[found.real] = record;
  const hasChangedMeanwhile = found.bytes && history[0]?.seen !== hashOf(found.bytes);
  if (hasChangedMeanwhile) plan.unexplained.push(path);
  reportClaims({ path, format, targets, found, finalText }, edit, input, plan);

  const { real, bytes: before, mode } = found;
  const sources = unique(wanted.flatMap((claim) => claim.sources));
  const forced = (force && edit.clashes.length > 0) || undefined;
  const step = { path, real, targets, sources, before, mode, forced, holdsUserKeys: existing !== undefined };
  const outcome = classifyOutcome(found, document, text, record);
  if (outcome.kind === "delete") plan.steps.set(real, { ...step, action: "delete" });
  if (outcome.kind === "write") {
    const needs = unique(edit.written.flatMap((claim) => claim.needs ?? []));
    plan.steps.set(real, { ...step, action: before ? "update" : "create", after: outcome.after, needs });
  }
}
