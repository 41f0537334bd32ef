import type { Adapter, Build, Diagnostic } from "@xcaf/core";
import { canonical, own, sortBy } from "@xcaf/core/internal";
import { hashOf } from "../content.js";
import { type Disk, inspectOwn } from "../disk.js";
import type { Applied, Ownership, State, Sum } from "../records/formats.js";
import { localStates, type Records, relayDataPath, serialize } from "../records/read.js";
import { nextSum, relayDataOf } from "./bookkeeping.js";
import { planOutputs } from "./outputs.js";
import type { Drift, Step } from "./types.js";

/** One of xcaf's own files, to write or, with no text, to remove. */
export interface RecordWrite {
  path: string;
  real: string;
  text?: string;
}

/** Everything that a commit does, as plain data. `apply`, `--dry-run`, `--check` and `status` all read this. */
export interface Plan {
  steps: Step[];
  drift: Drift[];
  adopted: string[];
  /** Relay data that is not up to date, by target. */
  relayWrites: (RecordWrite & { target: string })[];
  /** Set when xcaf.sum is not up to date. */
  sumWrite?: RecordWrite;
  next: State;
  /** False when a commit would touch nothing at all. */
  hasWork: boolean;
  vacated: string[];
  spent: string[];
  diagnostics: Diagnostic[];
}

export interface PlanRequest {
  build: Build;
  /** The targets to bring in line with the build, each with how it was asked for. */
  applied: { adapter: Adapter; how: Omit<Applied, "at">; inBaseline: boolean }[];
  /** Targets whose outputs are to go. */
  removed: string[];
  /** Whether xcaf.sum follows: true of a plain apply and of `clean`. */
  setsBaseline: boolean;
  /** What xcaffold wrote. */
  legacy: Ownership[];
  force: boolean;
  cleaning: boolean;
  now: string;
}

function writeIfDifferent(disk: Disk, path: string, text: string | undefined): RecordWrite | undefined {
  const { real, bytes } = inspectOwn(disk, path);
  return (bytes && hashOf(bytes)) === (text && hashOf(text)) ? undefined : { path, real, text };
}

export function makePlan(request: PlanRequest, records: Records, disk: Disk): Plan {
  const { build, applied, removed, force, cleaning } = request;
  const targets = [...applied.map(({ adapter }) => adapter.id), ...removed];
  const wantedBy = ({ targets: owners }: { targets: string[] }) => owners.filter((owner) => !removed.includes(owner));
  const draft = planOutputs({
    build: {
      files: build.files.map((file) => ({ ...file, targets: wantedBy(file) })),
      sharedFiles: build.sharedFiles.map((file) => ({
        ...file,
        claims: file.claims.map((claim) => ({ ...claim, targets: wantedBy(claim) })),
      })),
    },
    targets,
    disk,
    local: localStates(records),
    inherited: [...(records.sum ? [records.sum] : []), ...request.legacy],
    force,
    cleaning,
  });
  const { next } = draft;
  const steps = sortBy(draft.steps.values(), ({ path }) => path);

  let sum: Sum | undefined = records.sum;
  if (request.setsBaseline && records.paths.sum) {
    const ledgers = build.ledgers.filter(({ target }) =>
      applied.some(({ adapter, inBaseline }) => inBaseline && adapter.id === target),
    );
    sum = nextSum(sum, targets, ledgers, next);
  }
  const sumChanged = sum !== records.sum && (!records.sum || canonical(sum) !== canonical(records.sum));
  const sumWrite = sumChanged ? writeIfDifferent(disk, records.paths.sum ?? "", sum && serialize(sum)) : undefined;

  const relayWrites = targets.flatMap((target) => {
    const adapter = applied.find((each) => each.adapter.id === target)?.adapter;
    const data = adapter && relayDataOf(adapter, build, sum, draft, disk);
    const write = writeIfDifferent(disk, relayDataPath(target), data && `${JSON.stringify(data)}\n`);
    return write ? [{ ...write, target }] : [];
  });

  for (const target of removed) delete next.targets[target];
  for (const {
    adapter: { id },
    how: asked,
  } of applied) {
    const { restrictions = [] } = build.ledgers.find(({ target }) => target === id) ?? {};
    const how = { ...asked, restrictions: restrictions.length > 0 ? restrictions : undefined };
    const earlier = own(next.targets, id);
    const isSame =
      earlier &&
      canonical({ ...how, at: earlier.at }) === canonical(earlier) &&
      !steps.some((step) => step.targets.includes(id));
    next.targets[id] = isSame ? earlier : { ...how, at: request.now };
  }
  const hasWork =
    steps.length + relayWrites.length > 0 ||
    Boolean(sumWrite ?? records.journal) ||
    canonical(next) !== canonical(records.state);
  const { drift, adopted, spent, diagnostics } = draft;
  return {
    steps,
    drift,
    adopted,
    relayWrites,
    sumWrite,
    next: { ...next, serial: next.serial + 1 },
    hasWork,
    vacated: [...draft.vacated],
    spent,
    diagnostics,
  };
}
