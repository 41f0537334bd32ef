import { Stop } from "../diagnostics/problems.js";
import { type Host, hostOf } from "../disk/host.js";
import { findRoot } from "../sources/root.js";
import { type CacheOptions, type CacheRequest, slotOf, unlessRefused } from "./recall.js";
import { Recorder } from "./recorder.js";
import { abandonEntry, finishEntry, startEntry } from "./store.js";

/**
 * Keeps `value` as what follows from all that has been read so far. It must be plain data. Only the first call counts.
 * `willReplace` has the absolute paths that a run from the cache would replace or delete, and so must read first.
 */
export type Keep<Value> = (value: Value | undefined, willReplace?: string[]) => void;

function rootIfAny(host: Host, config: string | undefined): string | undefined {
  try {
    return findRoot(host, config);
  } catch (error) {
    if (error instanceof Stop) return undefined;
    throw error;
  }
}

/** Runs `work` with options through which its reads are noted, and stores what it keeps for `recall`. */
export async function remembering<Options extends CacheOptions, Value, Result>(
  options: Options,
  request: CacheRequest,
  work: (observed: Options, keep: Keep<Value>) => Promise<Result>,
): Promise<Result> {
  const slot = slotOf(options, request, (host) => rootIfAny(host, options.config));
  const draft = slot && unlessRefused(() => startEntry(slot));
  if (!draft) return work(options, () => {});

  const { fs, env } = hostOf(options);
  const recorder = new Recorder({ fs, env });
  let isDecided = false;
  let isStored = false;
  const keep: Keep<Value> = (value, willReplace = []) => {
    if (isDecided) return;
    isDecided = true;
    recorder.stop();
    const inputs = value && recorder.inputs(draft.clock, new Set(willReplace));
    if (inputs) isStored = unlessRefused(() => finishEntry(draft, { inputs, value }) ?? true) ?? false;
  };
  try {
    return await work({ ...options, ...recorder.machine }, keep);
  } finally {
    if (!isStored) unlessRefused(() => abandonEntry(draft));
  }
}
