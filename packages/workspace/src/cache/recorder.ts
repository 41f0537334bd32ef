// Stands between a command and the machine, and notes all that the command reads.
import type { Stats } from "node:fs";
import { dirname } from "node:path";
import { groupBy } from "@xcaf/core/internal";
import { type FileSystem, WRITE_CALLS } from "../disk/host.js";
import { type Machine, observers, type Query, type ReadObserver } from "../disk/observer.js";
import { type DiskClock, isSettled } from "./clock.js";
import { type Fact, type Inputs, packInputs, stampOf } from "./inputs.js";
import * as queries from "./queries.js";

interface Reading {
  query: Query;
  args: string[];
  answer?: unknown;
  error?: unknown;
}

export class Recorder implements ReadObserver {
  /** For the command to use in place of `direct`. */
  readonly machine: Machine;

  private readonly readings: Reading[] = [];

  /** Each path as it was before its first read. */
  private readonly stats = new Map<string, Stats | undefined>();

  private status: "recording" | "stopped" | "given up" = "recording";

  constructor(readonly direct: Machine) {
    this.machine = { fs: observedFileSystem(this), env: observedEnvironment(this) };
    observers.set(this.machine.fs, this);
  }

  ask<Args extends string[], Answer>(query: Query<Args, Answer>, ...args: Args): Answer {
    if (this.status !== "recording") return query.ask(this.direct, ...args);
    const [path = ""] = args;
    const isStat = query.name === queries.lstat.name || query.name === queries.stat.name;
    if (query.isOfPath && !isStat && !this.stats.has(path)) this.stats.set(path, statIfAny(this.direct.fs, path));
    try {
      const answer = query.ask(this.direct, ...args);
      if (isStat && !this.stats.has(path)) this.stats.set(path, answer as Stats | undefined);
      this.readings.push({ query, args, answer });
      return answer;
    } catch (error) {
      this.readings.push({ query, args, error });
      throw error;
    }
  }

  giveUp(): void {
    if (this.status === "recording") this.status = "given up";
  }

  /** What the command does from now on is no input of its result. */
  stop(): void {
    if (this.status === "recording") this.status = "stopped";
  }

  /** Undefined if the result cannot be cached. The files at `alwaysRead` get no stamp. */
  inputs(clock: DiskClock, alwaysRead: ReadonlySet<string>): Inputs | undefined {
    const facts = this.status === "given up" ? undefined : factsOf(this.readings);
    if (!facts) return undefined;
    const settled = (path: string) => {
      const stat = this.stats.get(path);
      return stat && isSettled(stat, clock) && !alwaysRead.has(path) ? stat : undefined;
    };
    const byPath = groupBy(facts, (fact) => pathsThatSettle(fact).find(settled) ?? "");
    const stamped = [...byPath].flatMap(([path, ofPath]) => {
      const stat = settled(path);
      return stat ? { path, stamp: stampOf(stat), facts: ofPath } : [];
    });
    return packInputs(byPath.get("") ?? [], stamped);
  }
}

/** A fact holds while any of these is unchanged. One folder answers for all that is missing from it, or is a folder. */
function pathsThatSettle([summary, name, path = ""]: Fact): string[] {
  const isInListing = name === queries.lstat.name && (summary === queries.MISSING || summary === queries.FOLDER);
  if (isInListing) return [dirname(path), path];
  return queries.QUERIES.get(name)?.isOfPath ? [path] : [];
}

/** Undefined if a query gave two answers, since something changed while the command ran. */
function factsOf(readings: Reading[]): Fact[] | undefined {
  const facts = new Map<string, Fact>();
  for (const { query, args, answer, error } of readings) {
    const summary = error ? queries.summarizeError(error) : query.summarize(answer, ...args);
    const id = `${query.name}\0${args.join("\0")}`;
    if ((facts.get(id)?.[0] ?? summary) !== summary) return undefined;
    facts.set(id, [summary, query.name, ...args]);
  }
  return [...facts.values()];
}

function statIfAny(fs: FileSystem, path: string): Stats | undefined {
  try {
    return fs.lstatSync(path, { throwIfNoEntry: false });
  } catch {
    // The read that follows fails too, and that is what is noted.
    return undefined;
  }
}

const WRITES = [...WRITE_CALLS, "lchownSync"] as const;

function observedFileSystem(observer: ReadObserver): FileSystem {
  const { fs } = observer.direct;
  const statBy = (query: typeof queries.stat, call: "statSync" | "lstatSync") =>
    function observedStat(path: string, options?: { throwIfNoEntry?: boolean }) {
      // With nothing there, the file system's own call throws the error that the caller expects.
      return observer.ask(query, path) ?? (options?.throwIfNoEntry === false ? undefined : fs[call](path));
    };
  const reads: Record<Exclude<keyof FileSystem, (typeof WRITES)[number]>, unknown> = {
    lstatSync: statBy(queries.lstat, "lstatSync"),
    statSync: statBy(queries.stat, "statSync"),
    readlinkSync: (path: string) => observer.ask(queries.link, path),
    realpathSync: (path: string) => observer.ask(queries.realPath, path),
    accessSync: (path: string, mode = 0) => observer.ask(queries.access, path, `${mode}`),
    readFileSync(path: string, encoding?: BufferEncoding) {
      const bytes = observer.ask(queries.content, path);
      return encoding ? bytes.toString(encoding) : bytes;
    },
    readdirSync(path: string, options?: { withFileTypes?: boolean }) {
      const entries = observer.ask(queries.entries, path);
      return entries.map((entry) => (options?.withFileTypes ? entry : entry.name));
    },
  };
  // A run from the cache would leave the write out.
  const writes = WRITES.map((name) => [
    name,
    (...args: unknown[]) => {
      const result = (fs[name] as ((...all: unknown[]) => unknown) | undefined)?.(...args);
      observer.giveUp();
      return result;
    },
  ]);
  return { ...reads, ...Object.fromEntries(writes) };
}

function observedEnvironment(observer: ReadObserver): Machine["env"] {
  return new Proxy(observer.direct.env, {
    get: (_, name) => (typeof name === "string" ? observer.ask(queries.variable, name) : undefined),
    has: (_, name) => typeof name === "string" && observer.ask(queries.variable, name) !== undefined,
    ownKeys(env) {
      observer.giveUp();
      return Reflect.ownKeys(env);
    },
  });
}
