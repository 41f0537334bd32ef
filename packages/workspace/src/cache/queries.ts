import type { Stats } from "node:fs";
import { exactHashOf } from "../disk/content.js";
import { isEmpty, summarizeEntries } from "../disk/entries.js";
import { codeOf } from "../disk/host.js";
import type { Query } from "../disk/observer.js";
import { gitOutput } from "../git/repository.js";
import { isStatePath, withoutTimes } from "../records/state-times.js";
import { entriesForSources } from "../sources/entries.js";

export const MISSING = "missing";
export const FOLDER = "folder";

export const summarizeError = (error: unknown): string =>
  codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR" ? MISSING : `failed: ${codeOf(error)}`;

/** Times and the inode are left out: a file that a switch has written again is the same file. */
function summarizeStat(stat: Stats | undefined, path: string): string {
  if (!stat) return MISSING;
  if (stat.isDirectory()) return FOLDER;
  if (stat.isSymbolicLink()) return "link";
  return `${stat.mode} ${stat.nlink} ${isStatePath(path) ? "" : stat.size}`;
}

const query = <Answer>(definition: Query<[string], Answer>) => definition;
const asItIs = (text: string) => text;

export const lstat = query({
  name: "lstat",
  isOfPath: true,
  ask: ({ fs }, path) => fs.lstatSync(path, { throwIfNoEntry: false }),
  summarize: summarizeStat,
});

export const stat = query({
  name: "stat",
  isOfPath: true,
  ask: ({ fs }, path) => fs.statSync(path, { throwIfNoEntry: false }),
  summarize: summarizeStat,
});

export const content = query({
  name: "content",
  isOfPath: true,
  ask: ({ fs }, path) => fs.readFileSync(path),
  summarize: (bytes, path) => exactHashOf(isStatePath(path) ? withoutTimes(bytes) : bytes),
});

export const entries = query({
  name: "entries",
  isOfPath: true,
  ask: ({ fs }, path) => fs.readdirSync(path, { withFileTypes: true }),
  summarize: summarizeEntries,
});

export const link = query({ name: "link", ask: ({ fs }, path) => fs.readlinkSync(path), summarize: asItIs });

export const realPath = query({ name: "real", ask: ({ fs }, path) => fs.realpathSync(path), summarize: asItIs });

export const access: Query<[path: string, mode: string], void> = {
  name: "access",
  ask: ({ fs }, path, mode) => fs.accessSync(path, Number(mode)),
  summarize: () => "allowed",
};

/** A variable may hold a secret. */
export const variable = query({
  name: "variable",
  ask: ({ env }, name) => env[name],
  summarize: (value) => (value === undefined ? MISSING : exactHashOf(value)),
});

/** Every query, by name. One that is not here can never be checked, so a result that asked it is never used. */
export const QUERIES = new Map<string, Query<string[], unknown>>(
  [lstat, stat, content, entries, link, realPath, access, variable, entriesForSources, isEmpty, gitOutput].map(
    (each) => [each.name, each],
  ),
);
