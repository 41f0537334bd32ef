// What git has of a project's files. Every function gives nothing outside a repository, or without git.
import type { SourceFile } from "@xcaf/core";
import { limits } from "@xcaf/core/internal";
import type { Host } from "../disk/host.js";
import { findRepository, git } from "./repository.js";

type Checkout = Pick<Host, "fs" | "env"> & { root: string };

/** The last commit, the index, and the two sides of a merge that has stopped: all that a checkout takes a file from. */
export const CURRENT_REVISIONS = ["HEAD", ":0", ":2", ":3"];

const run = (checkout: Checkout, args: string[], lines: string[] = []) =>
  findRepository(checkout.fs, checkout.root) &&
  git(checkout, checkout.root, args, lines.map((line) => `${line}\n`).join(""));

/** The files that git tracks, at or below any of `paths`. With none, all below the root. */
export const trackedFiles = (checkout: Checkout, paths: string[] = []): string[] =>
  run(checkout, ["ls-files", "-z", "--", ...paths])
    ?.toString()
    .split("\0")
    .filter(Boolean) ?? [];

/** The content of each file at its revision, in the order asked for. */
export function filesAt(checkout: Checkout, wanted: { revision: string; path: string }[]): (Buffer | undefined)[] {
  const names = wanted.map(({ revision, path }) => `${revision}:./${path}`);
  const output = names.length > 0 ? run(checkout, ["cat-file", "--batch"], names) : undefined;
  let offset = 0;
  return wanted.map(() => {
    if (!output) return undefined;
    const start = output.indexOf("\n", offset) + 1;
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)\n$/.exec(output.toString("utf8", offset, start)) ?? [];
    offset = size === undefined ? start : start + Number(size) + 1;
    return type === "blob" && Number(size) <= limits.outputBytes ? output.subarray(start, offset - 1) : undefined;
  });
}

/** The latest commits that changed one of these files: in the history of `tip`, or without it on any branch. */
export function commitsChanging(checkout: Checkout, paths: string[], count: number, tip?: string): string[] {
  const output = run(
    checkout,
    // Without --date-order, a parent can come before its child where their dates tie, as after a rebase.
    ["rev-list", tip ?? "--all", "--full-history", "--date-order", `--max-count=${count}`, "--stdin"],
    ["--", ...paths],
  );
  return output?.toString().match(/^\w+$/gm) ?? [];
}

/** The files of a commit that `isSource` accepts. */
export function sourcesAt(checkout: Checkout, revision: string, isSource: (path: string) => boolean): SourceFile[] {
  const entries = run(checkout, ["ls-tree", "-r", "-z", revision])?.toString().split("\0") ?? [];
  const files = entries.flatMap((entry) => {
    const [, mode, path = ""] = /^(100\d+) \w+ \w+\t(.+)$/.exec(entry) ?? [];
    return mode && isSource(path) ? [{ revision, path, executable: mode === "100755" }] : [];
  });
  const contents = filesAt(checkout, files);
  return files.map(({ path, executable }, index) => ({ path, executable, content: contents[index] ?? "" }));
}
