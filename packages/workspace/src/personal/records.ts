// Corrects the records of personal outputs for what git, or a deleted `.xcaffold/`, has done to them.
import type { Build } from "@xcaf/core";
import { getOwn } from "@xcaf/core/internal";
import type { Snapshot } from "../commit/transaction.js";
import type { Host } from "../disk/host.js";
import { openExcludeList } from "../git/exclude-list.js";
import { trackedFiles } from "../git/history.js";
import { identify } from "../plan/identify.js";
import { readShared, recordIfSame, recordOfClaim } from "../plan/match.js";
import { isEmptyOwnership, type Ownership } from "../records/formats.js";

/** git replaces an ignored file without a word when a commit brings one of that name. That file is not an edit of ours. */
export function withoutOverwritten(snapshot: Snapshot, { fs, env }: Host): Snapshot {
  const { records, disk, outputRoot } = snapshot;
  const { files, sharedFiles, personal = [] } = records.state;
  function isAsWritten(path: string): boolean {
    const { bytes } = disk.inspect(path);
    const [whole, shared] = [getOwn(files, path), getOwn(sharedFiles, path)];
    if (!bytes) return true;
    if (whole) return identify(path, bytes, [whole]) !== undefined;
    const values = shared && readShared(shared.format, bytes);
    return shared?.claims.some((claim) => values?.has(claim)) ?? true;
  }
  const changed = personal.filter((path) => !isAsWritten(path));
  const tracked = new Set(changed.length > 0 ? trackedFiles({ fs, env, root: outputRoot }) : []);
  const overwritten = changed.filter((path) => tracked.has(disk.inspect(path).real));
  if (overwritten.length === 0) return snapshot;
  const without = <T>(all: Record<string, T>) =>
    Object.fromEntries(Object.entries(all).filter(([path]) => !overwritten.includes(path)));
  const state = { ...records.state, files: without(files), sharedFiles: without(sharedFiles) };
  return { ...snapshot, records: { ...records, state } };
}

/** Records for the personal outputs that only git's list still knows of, so that they do not pass for the user's own. */
export function listedOutputs(
  build: Build,
  { records: { state }, disk, outputRoot }: Snapshot,
  { fs }: Host,
): Ownership[] {
  const listed = new Set(build.personal && openExcludeList(fs, outputRoot)?.paths);
  const isForgotten = ({ path }: { path: string }) =>
    listed.has(path) && !getOwn(state.files, path) && !getOwn(state.sharedFiles, path);
  const files = build.files.filter(isForgotten).flatMap((file) => {
    const { bytes } = disk.inspect(file.path);
    const record = bytes && recordIfSame(file, bytes);
    return record ? [[file.path, record]] : [];
  });
  const sharedFiles = build.sharedFiles.filter(isForgotten).flatMap(({ path, format, seed, claims }) => {
    const values = readShared(format, disk.inspect(path).bytes);
    const found = claims.map(recordOfClaim).filter((claim) => values?.has(claim));
    return found.length > 0 ? [[path, { format, created: seed, claims: found }]] : [];
  });
  const found = { files: Object.fromEntries(files), sharedFiles: Object.fromEntries(sharedFiles) };
  return isEmptyOwnership(found) ? [] : [found];
}
