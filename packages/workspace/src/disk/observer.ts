// How the cache learns what a command has read. Plain calls of `fs` and reads of `env` need nothing from here.
import type { FileSystem, Host } from "./host.js";

export type Machine = Pick<Host, "fs" | "env">;

/** One way to read the machine. A cached result stands for as long as each of its queries gives the same summary. */
export interface Query<Args extends string[] = string[], Answer = unknown> {
  name: string;
  /** The answer changes only if the file or folder at the first argument does. */
  isOfPath?: boolean;
  ask(machine: Machine, ...args: Args): Answer;
  /** Short, and different for any two answers that a command could tell apart. */
  summarize(answer: Answer, ...args: Args): string;
}

export interface ReadObserver {
  /** The machine behind the observed one. */
  direct: Machine;
  ask<Args extends string[], Answer>(query: Query<Args, Answer>, ...args: Args): Answer;
  /** The result depends on something that no query covers, so it must not be cached. */
  giveUp(): void;
}

/** By the observed file system. A wrapper around one is not listed, and so has its plain calls observed. */
export const observers = new WeakMap<FileSystem, ReadObserver>();

/** Asks as one query, where the calls behind it would be too many, or would not go through `fs`. */
export function ask<Args extends string[], Answer>(
  { fs, env = {} }: Pick<Machine, "fs"> & Partial<Machine>,
  query: Query<Args, Answer>,
  ...args: Args
): Answer {
  const observer = observers.get(fs);
  return observer ? observer.ask(query, ...args) : query.ask({ fs, env }, ...args);
}

/** For what a command reads anew even when its result comes from the cache, such as locks and sessions. */
export const unobserved = <T extends Pick<Machine, "fs">>(host: T): T => ({
  ...host,
  ...observers.get(host.fs)?.direct,
});
