import type { BuiltClaim, BuiltSharedFile } from "@xcaf/core";
import { buildProblems, canonical, groupBy, locate, own, sortBy, unique, uniqueBy } from "@xcaf/core/internal";
import { hashOf } from "../content.js";
import type { Found } from "../disk.js";
import { workspaceProblems } from "../problems.js";
import type { SharedRecord } from "../records/formats.js";
import { SharedDocument } from "../splice/document.js";
import { SyntaxFault } from "../splice/splicer.js";
import { type Clash, editClaims, idOf } from "./claims.js";
import type { FileRecords } from "./file-records.js";
import { isOffLimits } from "./guards.js";
import { type Draft, ofOthers, ofTargets, type Situation } from "./types.js";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function textOf(bytes: Buffer | undefined): string | undefined {
  try {
    return bytes && utf8.decode(bytes);
  } catch {
    throw new SyntaxFault("it is not UTF-8 text");
  }
}

/** Every record of a shared file, newest first, by where it now really is. */
function recordsByReal(situation: Situation) {
  const { local, inherited, disk } = situation;
  const isKnownHere = (target: string) => local.some(({ targets }) => own(targets, target));
  const all = [...local, ...inherited].flatMap(({ sharedFiles }, age) =>
    Object.entries(sharedFiles).map(([path, record]) => {
      const claims = record.claims.map((claim) => ({
        ...claim,
        expected: age < local.length || !claim.targets.some(isKnownHere),
      }));
      return { ...record, path, claims };
    }),
  );
  return groupBy(all, ({ path }) => disk.inspect(path).real);
}

type History = NonNullable<ReturnType<ReturnType<typeof recordsByReal>["get"]>> | [];

/** Whether a file holds nothing but xcaf's claims, so that a whole file may take its place. */
export function isOnlyOurClaims(found: Found, situation: Situation): boolean {
  const history = recordsByReal(situation).get(found.real);
  if (!history) return false;
  try {
    const document = new SharedDocument(history[0].format, textOf(found.bytes));
    const recorded = history.flatMap(({ claims }) => claims);
    editClaims({ document, wanted: [], recorded, held: new Set(), foundEmpty: [], force: false });
    return document.holdsOnly(history[0].created ?? {});
  } catch (error) {
    if (error instanceof SyntaxFault) return false;
    throw error;
  }
}

/** The claims of all the outputs that links make one file of. */
function claimsIn(files: BuiltSharedFile[], real: string, draft: Draft): BuiltClaim[] {
  const all = files.flatMap(({ path, claims }) => claims.map((claim) => ({ path, claim })));
  return [...groupBy(all, ({ claim }) => canonical(claim.entry ? [claim.key, claim.value] : claim.key)).values()].map(
    (group) => {
      const [{ path, claim }] = group;
      const rival = group.find((other) => canonical(other.claim.value) !== canonical(claim.value));
      if (rival) {
        const place = `"${claim.key.join(".")}" in ${real}, the one file that links make of them`;
        draft.diagnostics.push(buildProblems.OUTPUT_COLLISION({ file: rival.path }, place, path, rival.path));
      }
      return { ...claim, targets: unique(group.flatMap((other) => other.claim.targets)).sort() };
    },
  );
}

function reportClashes(path: string, clashes: Clash[], { force, cleaning }: Situation, draft: Draft): void {
  for (const { key, edited, sources } of force ? [] : uniqueBy(clashes, (clash) => canonical(clash.key))) {
    const what = `"${key.join(".")}" in ${path}`;
    const at = { file: path };
    if (cleaning) draft.diagnostics.push(workspaceProblems.FILE_KEPT(at, what, "it was edited after xcaf wrote it"));
    else
      draft.diagnostics.push(
        edited ? workspaceProblems.FILE_EDITED(at, what, sources) : workspaceProblems.FILE_FOREIGN(at, what),
      );
  }
}

function isStrictJson(text: string): boolean {
  try {
    JSON.parse(text.replace(/^\ufeff/, ""));
    return true;
  } catch {
    return false;
  }
}

function planSharedFile(
  path: string,
  files: BuiltSharedFile[],
  history: History,
  situation: Situation,
  records: FileRecords,
  draft: Draft,
) {
  const found = situation.disk.inspect(path);
  const { real, bytes: before, mode } = found;
  const format = files[0]?.format ?? history[0]?.format ?? "json";
  const wanted = claimsIn(files, real, draft);
  const everyClaim = history.flatMap(({ claims }) => claims);
  const recorded = everyClaim.filter(({ targets }) => ofTargets(targets, situation).length > 0);
  const held = uniqueBy(
    everyClaim.filter(({ expected, targets }) => expected && ofOthers(targets, situation).length > 0),
    idOf,
  );
  const targets = unique([...wanted, ...recorded].flatMap((claim) => ofTargets(claim.targets, situation))).sort();

  // A file that xcaf or xcaffold wrote whole holds nothing of the user's, and starts afresh.
  const whole = records.describing(path, found);
  const startsAfresh = !before || (whole && whole.adopted !== hashOf(before));
  const seed = Object.assign({}, ...files.map((file) => file.seed));
  const created = startsAfresh && !found.link ? seed : history.find((record) => record.created)?.created;
  const document = new SharedDocument(format, startsAfresh ? undefined : textOf(before), seed);
  const foundEmpty = startsAfresh ? [] : history.flatMap((record) => record.foundEmpty ?? []);
  const edit = editClaims({
    document,
    wanted,
    recorded,
    held: new Set(held.map(idOf)),
    foundEmpty,
    force: situation.force,
  });
  const text = document.result();

  reportClashes(path, edit.clashes, situation, draft);
  if (edit.clashes.some(({ edited }) => edited)) draft.drift.push({ kind: "edited", path, targets });
  else if (edit.missing.length > 0) draft.drift.push({ kind: before ? "edited" : "missing", path, targets });

  const kept = held.map(({ expected: _expected, ...claim }) => ({
    ...claim,
    targets: ofOthers(claim.targets, situation),
  }));
  const claims = [...groupBy([...edit.records, ...kept], idOf).values()].map((group) => ({
    ...group[0],
    targets: unique(group.flatMap((claim) => claim.targets)).sort(),
  }));
  const empties = sortBy(uniqueBy(edit.foundEmpty, canonical), canonical);
  const record: SharedRecord = {
    format,
    created,
    foundEmpty: empties.length > 0 ? empties : undefined,
    claims: sortBy(claims, idOf),
  };
  if (claims.length > 0) draft.next.sharedFiles[real] = record;

  const sources = unique(wanted.flatMap((claim) => claim.sources));
  const step = {
    path,
    real,
    targets,
    sources,
    before,
    mode,
    mixed: !startsAfresh,
    forced: (situation.force && edit.clashes.length > 0) || undefined,
  };
  if (before && claims.length === 0 && created && !found.link && document.holdsOnly(created)) {
    draft.steps.set(real, { ...step, action: "delete" });
  } else if (text !== undefined && !before?.equals(Buffer.from(text))) {
    draft.steps.set(real, {
      ...step,
      action: before ? "update" : "create",
      after: Buffer.from(text),
      needs: edit.written.flatMap(({ needs }) => needs ?? []),
    });
  }
  const final = text ?? textOf(before);
  if (["json", "json-escaped"].includes(format) && wanted.length > 0 && final && !isStrictJson(final)) {
    draft.diagnostics.push(workspaceProblems.SHARED_FILE_NOT_STRICT({ file: path }, path));
  }
}

/** Plans every file that has, or had, claims. `reached` holds the real paths of the build's files, and gains these. */
export function planSharedFiles(
  situation: Situation,
  records: FileRecords,
  reached: Map<string, Found>,
  draft: Draft,
): void {
  const { disk, build } = situation;
  const files = build.sharedFiles.flatMap((file) => {
    const claims = file.claims.map((claim) => ({ ...claim, targets: ofTargets(claim.targets, situation) }));
    const mine = claims.filter(({ targets }) => targets.length > 0);
    return mine.length === 0 || isOffLimits(file.path, disk.inspect(file.path), draft)
      ? []
      : [{ ...file, claims: mine }];
  });
  const wanted = groupBy(files, ({ path }) => disk.inspect(path).real);
  const histories = recordsByReal(situation);

  for (const real of unique([...wanted.keys(), ...histories.keys()])) {
    const history = histories.get(real) ?? [];
    const path = wanted.get(real)?.[0].path ?? history[0]?.path ?? real;
    const found = disk.inspect(path);
    const wasOurs = history.some(({ claims }) =>
      claims.some(({ targets }) => ofTargets(targets, situation).length > 0),
    );
    if (!wanted.has(real) && !wasOurs) continue;
    for (const record of history) delete draft.next.sharedFiles[record.path];
    if (wanted.has(real) && reached.has(real)) {
      const place = `${real}, the one file that links make of them`;
      draft.diagnostics.push(buildProblems.OUTPUT_COLLISION({ file: path }, place, path, "another output"));
    }
    if (reached.has(real) || (!wanted.has(real) && (found.kind !== "file" || found.real !== history[0]?.path)))
      continue;
    if (wanted.has(real)) reached.set(real, found);
    try {
      planSharedFile(path, wanted.get(real) ?? [], history, situation, records, draft);
    } catch (error) {
      if (!(error instanceof SyntaxFault)) throw error;
      const at = locate(path, new TextDecoder().decode(found.bytes).replaceAll("\r\n", " \n"), error.offset);
      draft.diagnostics.push(workspaceProblems.SHARED_FILE_INVALID(at, path, error.message));
    }
  }
}
