import { Stop } from "../diagnostics/problems.js";
import { type Host, hostOf } from "../disk/host.js";
import { findRoot } from "../sources/root.js";
import { readClock } from "./clock.js";
import { type CacheOptions, type CacheRequest, slotOf, unlessRefused } from "./recall.js";
import { Recorder } from "./recorder.js";
import { writeEntry } from "./store.js";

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

/**
 * Runs `work` with options through which its reads are noted. What it keeps is stored for `recall`, unless `mayStore`
 * refuses its result.
 */
export async function remembering<Options extends CacheOptions, Value, Result>(
  options: Options,
  request: CacheRequest,
  work: (observed: Options, keep: Keep<Value>) => Promise<Result>,
  mayStore: (result: Result) => boolean = () => true,
): Promise<Result> {
  const slot = slotOf(options, request, (host) => rootIfAny(host, options.config));
  const clock = slot && unlessRefused(() => readClock(slot.fs, slot.root));
  if (!slot || !clock) return work(options, () => {});

  const { fs, env } = hostOf(options);
  const recorder = new Recorder({ fs, env });
  let kept: { value: Value | undefined; willReplace?: string[] } | undefined;
  const result = await work({ ...options, ...recorder.machine }, (value, willReplace) => {
    recorder.stop();
    kept ??= { value, willReplace };
  });
  const { value, willReplace } = kept ?? {};
  const inputs = value && mayStore(result) && recorder.inputs(clock, new Set(willReplace));
  if (inputs) unlessRefused(() => writeEntry(slot, { inputs, value }));
  return result;
}
