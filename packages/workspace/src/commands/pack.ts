// The pack commands. Only `addPack`, `installPacks` and `updatePacks` use the network, and none of them applies.
import type { Diagnostic } from "@xcaf/core";
import { checkCharacters, hasErrors, type PackEntry, packNameOf } from "@xcaf/core/internal";
import { packSourceProblems } from "../diagnostics/pack-sources.js";
import { diagnosticsOf, Stop } from "../diagnostics/problems.js";
import type { WorkspaceOptions } from "../disk/host.js";
import { checkPackLock, usedPins } from "../packs/check-lock.js";
import { packFoldersIn } from "../packs/folder.js";
import { readPackLock } from "../packs/lock-file.js";
import type { FetchOptions } from "../packs/manage/git.js";
import { type EntryChoices, newEntry } from "../packs/manage/new-entry.js";
import { faultsAfter, resolvePacks } from "../packs/manage/resolve.js";
import { type FileEdit, lockEdits, manifestEdit, save } from "../packs/manage/save.js";
import { type PackSummary, summarizePack, withUnselectedRisks } from "../packs/manage/summary.js";
import { listedPack, openPacks } from "../packs/open.js";
import { openWorkspace, type Workspace, withOpenedPacks } from "../sources/open.js";

export type PackOptions = WorkspaceOptions;

export interface PackResult {
  ok: boolean;
  /** The packs that the command is about. */
  packs: PackSummary[];
  /** The project's files that were changed or, in a dry run, would be. */
  changed: string[];
  diagnostics: Diagnostic[];
}

type Outcome = Partial<Pick<PackResult, "packs" | "diagnostics">> & { edits?: FileEdit[] };

/** Reports every expected failure in its result, and throws for none. */
async function runPackCommand(options: PackOptions, work: (bare: Workspace) => Promise<Outcome>): Promise<PackResult> {
  try {
    const bare = await openWorkspace({ ...options, withoutPacks: true });
    const { packs = [], edits = [], diagnostics = [] } = await work(bare);
    return { ok: !hasErrors(diagnostics), packs, changed: edits.map(({ path }) => path), diagnostics };
  } catch (error) {
    return { ok: false, packs: [], changed: [], diagnostics: diagnosticsOf(error) };
  }
}

/** The workspace as it would be with this manifest, still without its packs. */
const reopen = (options: PackOptions, { root }: Workspace, { path, after }: FileEdit & { after: string }) =>
  openWorkspace({
    ...options,
    config: options.global ? undefined : root,
    withoutPacks: true,
    unsaved: [{ path, content: after }],
  });

function entryNamed({ project }: Workspace, name: string): { entry: PackEntry; index: number } {
  const entries = project.manifest.packs ?? [];
  const index = entries.findIndex((entry) => packNameOf(entry) === name);
  const entry = entries[index];
  if (!entry) throw new Stop(packSourceProblems.PACK_NOT_LISTED(undefined, name, entries.map(packNameOf)));
  return { entry, index };
}

/** Warnings of invisible characters in these packs, since a person is about to judge them by reading. */
function hiddenCharacters({ project, packs }: Workspace, names: string[]): Diagnostic[] {
  const prefixes = packs.flatMap(({ name, prefix }) => (names.includes(name) ? prefix : []));
  return checkCharacters(project)
    .filter(({ file }) => prefixes.some((prefix) => file?.startsWith(prefix)))
    .map((found) => ({ ...found, severity: "warning" }));
}

/** Lists a pack in the project's manifest, and pins it. If the project would then not compile, nothing is changed. */
export const addPack = (options: PackOptions & FetchOptions & EntryChoices & { dryRun?: boolean }) =>
  runPackCommand(options, async (bare) => {
    const lock = readPackLock(bare.fs, bare.root);
    const entry = await newEntry(bare, options);
    const { name } = listedPack(entry);
    if (bare.project.manifest.packs?.some((other) => packNameOf(other) === name))
      throw new Stop(packSourceProblems.PACK_ALREADY_LISTED(undefined, name));
    const manifest = manifestEdit(bare, { kind: "add", entry });
    const resolved = await resolvePacks(await reopen(options, bare, manifest), lock, options);
    const packs = resolved.packs.filter((pack) => pack.name === name);
    const faults = await faultsAfter(resolved);
    if (hasErrors(faults)) return { packs: packs.map((pack) => ({ ...pack, action: undefined })), diagnostics: faults };

    // If xcaf is killed between the two, a pin with no entry stops no apply.
    const edits = [...lockEdits(lock, resolved.pins), manifest];
    if (!options.dryRun) await save(bare, edits, resolved.bundles);
    const diagnostics = [...faults, ...hiddenCharacters(resolved.workspace, [name])];
    return { packs: packs.map((pack) => ({ ...pack, action: "added" })), edits, diagnostics };
  });

/** Fetches each git pack at its pin, pins those that have none, and drops unused pins. `frozen` forbids the last two. */
export const installPacks = (options: PackOptions & FetchOptions & { frozen?: boolean } = {}) =>
  runPackCommand(options, async (bare) => {
    const { fs, root, project } = bare;
    const lock = readPackLock(fs, root);
    const disagreements = options.frozen ? checkPackLock(lock, project.manifest) : [];
    if (disagreements.length > 0) return { diagnostics: disagreements };
    const { packs, pins, bundles, errors } = await resolvePacks(bare, lock, options);
    const diagnostics = [...errors.values()].flat();
    // A pack that cannot be read gets no pin. An npm or folder pack that is missing does not hold the others up.
    if (packs.some(({ name, action }) => action === "pinned" && errors.has(name))) return { diagnostics };
    const edits = lockEdits(lock, pins);
    await save(bare, edits, bundles);
    return { packs, edits, diagnostics };
  });

/** Moves the pin of one git pack, or of all. If the project would then not compile, nothing is changed. */
export const updatePacks = (options: PackOptions & FetchOptions & { name?: string; dryRun?: boolean } = {}) =>
  runPackCommand(options, async (bare) => {
    if (options.name !== undefined) entryNamed(bare, options.name);
    const lock = readPackLock(bare.fs, bare.root);
    const moves = (name: string) => name === (options.name ?? name);
    const resolved = await resolvePacks(bare, lock, { ...options, moves });
    const packs = resolved.packs.filter(({ name, action }) => moves(name) || action);
    const faults = await faultsAfter(resolved);
    if (hasErrors(faults)) return { packs: packs.map((pack) => ({ ...pack, action: undefined })), diagnostics: faults };
    const edits = lockEdits(lock, resolved.pins);
    if (!options.dryRun) await save(bare, edits, resolved.bundles);
    const moved = packs.flatMap(({ name, update }) => (update ? name : []));
    return { packs, edits, diagnostics: [...faults, ...hiddenCharacters(resolved.workspace, moved)] };
  });

/** Takes a pack out of the manifest and the lock. It need not be installed. */
export const removePack = (options: PackOptions & { name: string }) =>
  runPackCommand(options, async (bare) => {
    const { fs, root } = bare;
    const { entry, index } = entryNamed(bare, options.name);
    const lock = readPackLock(fs, root);
    const manifest = manifestEdit(bare, { kind: "remove", index });
    const after = await reopen(options, bare, manifest);
    const edits = [manifest, ...lockEdits(lock, usedPins(lock, after.project.manifest))];
    await save(bare, edits);
    const nowOwn = after.sources.length > bare.sources.length ? packFoldersIn(fs, root, [entry]) : [];
    const diagnostics = nowOwn.map((folder) => packSourceProblems.PACK_FOLDER_NOW_OWN({ file: folder }));
    return { packs: [{ ...summarizePack(after.project, entry), action: "removed" }], edits, diagnostics };
  });

/** The workspace with the packs that are on this disk, or only with the one `name`. */
async function withPacksOnDisk(bare: Workspace, name?: string) {
  const isWanted = (entry: PackEntry) => name === undefined || packNameOf(entry) === name;
  const { packs: opened, errors } = await openPacks(bare, bare.project.manifest, isWanted);
  const workspace = withOpenedPacks(bare, opened);
  const packs = (bare.project.manifest.packs ?? []).filter(isWanted).map((entry) =>
    summarizePack(
      workspace.project,
      entry,
      opened.find((pack) => pack.name === packNameOf(entry)),
    ),
  );
  return { workspace, packs, errors };
}

/** What each pack holds, or only the one `name`. */
export const listPacks = (options: PackOptions & { name?: string } = {}) =>
  runPackCommand(options, async (bare) => {
    if (options.name !== undefined) entryNamed(bare, options.name);
    const { packs, errors } = await withPacksOnDisk(bare, options.name);
    return { packs, diagnostics: errors };
  });

export interface AllowPackOptions extends PackOptions {
  name: string;
  /** Gives consent if it is the pack's digest, which `listPacks` tells. */
  digest?: string;
  /** Asked where there is no `digest`. It has to show `needsConsent`. */
  confirm?(pack: PackSummary, warnings: Diagnostic[]): Promise<boolean>;
  /** Take the consent back. */
  revoke?: boolean;
}

/** Lets what runs code or grants a right in a pack be written, for as long as the pack's files stay the same. */
export const allowPack = (options: AllowPackOptions) =>
  runPackCommand(options, async (bare) => {
    const { name, confirm } = options;
    const { entry, index } = entryNamed(bare, name);
    const { workspace, packs: listed, errors } = await withPacksOnDisk(bare, name);
    const withAllRisks = (pack: PackSummary) => withUnselectedRisks(pack, bare.project, workspace.packs);
    const packs = listed.map(withAllRisks);
    async function setConsent(digest: string | undefined): Promise<Outcome> {
      const manifest = manifestEdit(bare, { kind: "allow", index, digest });
      const after = await withPacksOnDisk(await reopen(options, bare, manifest), name);
      await save(bare, [manifest]);
      const action = digest ? "allowed" : "revoked";
      return { packs: after.packs.map((pack) => ({ ...withAllRisks(pack), action })), edits: [manifest] };
    }
    if (options.revoke) return entry.allow === undefined ? { packs } : setConsent(undefined);

    const [pack] = packs;
    if (!pack?.digest) return { packs, diagnostics: errors };
    if (options.digest !== undefined && options.digest !== pack.digest)
      return { packs, diagnostics: [packSourceProblems.PACK_DIGEST_DIFFERS(undefined, name)] };
    if (pack.consent === "given" || pack.consent === "not-needed") return { packs };
    if (options.digest) return setConsent(pack.digest);
    const warnings = hiddenCharacters(workspace, [name]);
    if (confirm) return (await confirm(pack, warnings)) ? setConsent(pack.digest) : { packs };
    return {
      packs,
      diagnostics: [...warnings, packSourceProblems.PACK_CONSENT_NOT_GIVEN(undefined, name, pack.digest)],
    };
  });
