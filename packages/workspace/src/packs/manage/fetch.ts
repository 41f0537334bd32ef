// Gets the files of git packs. It writes nothing, so a failure leaves the project as it was.
import { packSourceProblems } from "../../diagnostics/pack-sources.js";
import { Stop } from "../../diagnostics/problems.js";
import { digestOf } from "../files.js";
import { type PackLock, type Pin, type PinKey, pinOf, pinsFor } from "../lock-file.js";
import type { FoundPack } from "../open.js";
import { storedFiles } from "../store.js";
import { readCommit } from "./commit-files.js";
import { type Fetcher, Remote } from "./remote.js";

export interface PinnedPack extends FoundPack {
  pin: Pin;
}

export interface Fetched {
  found: PinnedPack;
  /** `moved`: to another commit. `fetched`: at the pin that it had. */
  how: "present" | "fetched" | "pinned" | "moved";
  /** For `moved`. The old files are not known if the repository has lost their commit. */
  earlier?: { pin: Pin; found?: PinnedPack; commits: string[] };
}

async function pinAt(remote: Remote, name: string, key: PinKey, commit: string): Promise<PinnedPack> {
  const read = await readCommit(remote, commit, name, key.path);
  const digest = digestOf(read.files);
  return { ...read, digest, pin: { ...key, commit, digest } };
}

function fromStore({ fs, root }: Fetcher, pin: Pin): PinnedPack | undefined {
  const stored = storedFiles(fs, root, pin);
  return stored && { ...stored, digest: pin.digest, pin };
}

async function fetchCommit(remote: Remote, name: string, key: PinKey, commit: string): Promise<PinnedPack> {
  if (await remote.fetchCommit(commit)) return pinAt(remote, name, key, commit);
  throw new Stop(packSourceProblems.PACK_PIN_BROKEN(undefined, name, `${key.url} no longer has the commit ${commit}`));
}

/** A pack at its pin. One that has none is pinned where its ref is now. */
export async function install(fetcher: Fetcher, name: string, key: PinKey, lock: PackLock): Promise<Fetched> {
  const pin = pinOf(lock, name, key);
  const stored = pin && fromStore(fetcher, pin);
  if (stored) return { found: stored, how: "present" };
  return Remote.with(fetcher, key.url, async (remote) => {
    if (!pin) return { found: await pinAt(remote, name, key, await remote.fetchRef(key.ref)), how: "pinned" };
    const found = await fetchCommit(remote, name, key, pin.commit);
    if (found.digest === pin.digest) return { found, how: "fetched" };
    throw new Stop(packSourceProblems.PACK_PIN_BROKEN(undefined, name, "its files do not have the pinned digest"));
  });
}

/** A pack at the commit that its ref stands for now. `pins` are those that it may have had until now. */
export function update(fetcher: Fetcher, name: string, key: PinKey, pins: Pin[]): Promise<Fetched> {
  return Remote.with(fetcher, key.url, async (remote) => {
    const found = await pinAt(remote, name, key, await remote.fetchRef(key.ref));
    const pin = pins.find(({ commit, digest }) => commit !== found.pin.commit || digest !== found.digest);
    if (!pin && pinsFor({ pins }, key).length === 0) return { found, how: "pinned" };
    if (!pin) return { found, how: fromStore(fetcher, found.pin) ? "present" : "fetched" };
    const commits = await remote.commitsBetween(pin.commit, found.pin.commit, key.ref, key.path);
    const old = fromStore(fetcher, pin) ?? (await fetchCommit(remote, name, key, pin.commit).catch(ignoreStop));
    return { found, how: "moved", earlier: { pin, found: old, commits } };
  });
}

export function ignoreStop(error: unknown): undefined {
  if (!(error instanceof Stop)) throw error;
}
