// Works out what `add`, `install` and `update` would leave behind: every pack opened, and the pins.
import type { Diagnostic } from "@xcaf/core";
import { comparePacks, inventory, withoutRepeats } from "@xcaf/core/internal";
import { compileRequest } from "../../build/compile-request.js";
import { diagnosticsOf } from "../../diagnostics/problems.js";
import { NO_HISTORY } from "../../records/history.js";
import { resolveRequest } from "../../request/request.js";
import { type Workspace, withOpenedPacks } from "../../sources/open.js";
import { usedPins } from "../check-lock.js";
import { keyOf, type PackLock, type Pin, type PinKey, pinsFor } from "../lock-file.js";
import { findPack, type ListedPack, listedPacks, type OpenedPack, openFound, pinKeyOf, searchIn } from "../open.js";
import { type Fetched, ignoreStop, install, type PinnedPack, update } from "./fetch.js";
import type { FetchOptions } from "./git.js";
import { fileChanges, type PackSummary, type PackUpdate, summarizePack } from "./summary.js";

export interface ResolveOptions extends FetchOptions {
  /** Whether a pack's pin is to move to where its ref is now. */
  moves?(name: string): boolean;
}

export interface ResolvedPacks {
  /** With the packs that could be opened. */
  workspace: Workspace;
  packs: PackSummary[];
  pins: Pin[];
  /** Those that the store lacks. */
  bundles: PinnedPack[];
  /** Of the packs that could not be opened, by name. */
  errors: Map<string, Diagnostic[]>;
}

const ACTIONS = { present: undefined, fetched: "fetched", pinned: "pinned", moved: "updated" } as const;

/** A pack's pins or, if its ref has been changed by hand, as from one tag to the next, those of the earlier ref. */
function earlierPins({ project }: Workspace, lock: PackLock, key: PinKey): Pin[] {
  const own = pinsFor(lock, key);
  if (own.length > 0) return own;
  const used = usedPins(lock, project.manifest);
  return lock.pins.filter((pin) => !used.includes(pin) && pin.url === key.url && pin.path === key.path);
}

/** Each git pack, by the key of its pin, which several entries may share. Any failure ends the command. */
async function fetchAll(workspace: Workspace, listed: ListedPack[], lock: PackLock, options: ResolveOptions) {
  const { moves = () => false, interactive, signal } = options;
  const fetcher = { ...workspace, interactive, signal };
  const fetched = new Map<string, Fetched>();
  for (const pack of listed.toSorted((a, b) => Number(moves(b.name)) - Number(moves(a.name)))) {
    const key = pinKeyOf(pack);
    if (!key || fetched.has(keyOf(key))) continue;
    const result = moves(pack.name)
      ? await update(fetcher, pack.name, key, earlierPins(workspace, lock, key))
      : await install(fetcher, pack.name, key, lock);
    fetched.set(keyOf(key), result);
  }
  return fetched;
}

async function describeUpdate(
  workspace: Workspace,
  pack: ListedPack,
  { found, earlier }: Fetched,
  opened?: OpenedPack,
): Promise<PackUpdate | undefined> {
  if (!earlier) return undefined;
  const old = earlier.found && (await openFound(workspace, pack, earlier.found).catch(ignoreStop));
  return {
    from: earlier.pin.commit,
    commits: earlier.commits,
    items: earlier.found && comparePacks(old?.files ?? [], opened?.files ?? []),
    files: earlier.found && fileChanges(earlier.found, found),
  };
}

/** `bare` was opened without its packs. */
export async function resolvePacks(bare: Workspace, lock: PackLock, options: ResolveOptions): Promise<ResolvedPacks> {
  const listed = listedPacks(bare.project.manifest);
  const fetched = await fetchAll(bare, listed, lock, options);
  const fetchedFor = (pack: ListedPack) => {
    const key = pinKeyOf(pack);
    return key && fetched.get(keyOf(key));
  };

  const search = searchIn(bare);
  const opened = new Map<ListedPack, OpenedPack>();
  const errors = new Map<string, Diagnostic[]>();
  for (const pack of listed) {
    try {
      opened.set(pack, await openFound(bare, pack, fetchedFor(pack)?.found ?? findPack(search, pack)));
    } catch (error) {
      errors.set(pack.name, diagnosticsOf(error));
    }
  }

  const workspace = withOpenedPacks(bare, [...opened.values()]);
  const packs: PackSummary[] = [];
  for (const pack of listed) {
    const result = fetchedFor(pack);
    packs.push({
      ...summarizePack(workspace.project, pack.entry, opened.get(pack)),
      commit: result?.found.pin.commit,
      action: result && ACTIONS[result.how],
      update: result && (await describeUpdate(bare, pack, result, opened.get(pack))),
    });
  }
  const all = [...fetched.values()];
  const bundles = all.flatMap(({ how, found }) => (how === "present" ? [] : found));
  return { workspace, packs, pins: all.map(({ found }) => found.pin), bundles, errors };
}

/**
 * What would stop an apply of the baseline, leaving aside what is on disk where the outputs go, and each entry of `only`
 * that would match nothing.
 */
export async function faultsAfter({ workspace, errors }: ResolvedPacks): Promise<Diagnostic[]> {
  if (errors.size > 0) return [...errors.values()].flat();
  const request = resolveRequest(workspace, NO_HISTORY, {});
  const { diagnostics } =
    request.compiled.length > 0
      ? (await compileRequest(workspace, request)).build
      : inventory(workspace.project, { targetNames: workspace.catalog.names });
  return withoutRepeats(
    diagnostics.filter(({ severity, code }) => severity === "error" || code === "PACK_ITEM_UNKNOWN"),
  );
}
