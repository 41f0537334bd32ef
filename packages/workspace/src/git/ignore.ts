import { join } from "node:path";
import { folderOf, joinPath, memoize, once, PERSONAL_FOLDER } from "@xcaf/core/internal";
import ignore from "ignore";
import { pathWithin } from "../disk/disk.js";
import type { FileSystem, Host } from "../disk/host.js";
import { withoutExcludeLists } from "./exclude-list.js";
import { listedPath, parseOutputList } from "./output-list.js";
import { findRepository, git, readText } from "./repository.js";

/** Takes a path from the root, with `/`. A folder's path ends in `/`. */
export type IgnoreTest = (path: string) => boolean;

/** Rules that ignore every file and no folder, so that a `!` line for any one file still has its effect. */
export const EVERY_FILE = "*\n!*/";

/** A file's rules. xcaf's list may have thousands, so its paths are looked up and not matched one by one. */
function splitRules(text: string): { rules: string; listed: string[] } {
  const list = parseOutputList(text);
  if (list.kind !== "found") return { rules: text, listed: [] };
  const others = list.lines.filter((line) => listedPath(line) === undefined);
  return {
    rules: [list.before, ...others, list.after].join("\n"),
    listed: list.lines.flatMap((line) => listedPath(line) ?? []),
  };
}

/** Goes by the `.gitignore` files in `top` and below it. `outerRules` rank below all of them. */
export function gitignoreTest(
  fs: FileSystem,
  top: string,
  outerRules: string[] = [],
  { withoutOutputList = false } = {},
): IgnoreTest {
  const fileIn = memoize((folder) => {
    const { rules, listed } = splitRules(readText(fs, join(top, folder, ".gitignore")) ?? "");
    const texts = [...(folder ? [] : outerRules), rules];
    return {
      rules: texts.some(Boolean) ? texts.reduce((all, text) => all.add(text), newRules()) : undefined,
      listed: new Set(withoutOutputList ? [] : listed),
    };
  });
  const parentOf = (path: string) => folderOf(path.replace(/\/$/, ""));

  const isIgnored: IgnoreTest = memoize((path) => {
    // Nothing inside an ignored folder can be let in again.
    if (parentOf(path) && isIgnored(`${parentOf(path)}/`)) return true;
    // The nearest file that has a rule for the path decides.
    for (let folder = parentOf(path); ; folder = folderOf(folder)) {
      const { rules, listed } = fileIn(folder);
      const inside = path.slice(folder ? folder.length + 1 : 0);
      const { ignored = false, unignored } = rules?.test(inside) ?? {};
      if (ignored || unignored) return ignored;
      const isListed = listed.has(inside.replace(/\/$/, ""));
      if (isListed || !folder) return isListed;
    }
  });
  return isIgnored;
}

const newRules = () => ignore({ ignorecase: false, allowRelativePaths: true });

/** The rules of this user and of this clone, which are in no committed file. */
function personalRules(host: Host, top: string, gitFolder: string): string[] {
  const { fs, env, home } = host;
  const configured = git(host, top, ["config", "--path", "core.excludesFile"])?.toString().trim();
  const configFolder = env.XDG_CONFIG_HOME || (home && join(home, ".config"));
  const ofUser = configured || (configFolder && join(configFolder, "git/ignore"));
  return [ofUser, join(gitFolder, "info/exclude")].flatMap((path) => (path && readText(fs, path)) || []);
}

/**
 * Returns a test for whether `git add` would pass over a file below `root`: a rule ignores it, and it is not tracked.
 * With `withoutXcafLists`, xcaf's own lists do not count, since a later apply, `clean` or another branch may take a path off them.
 */
export function keptOutOfGit(host: Host, root: string, { withoutXcafLists = false } = {}): IgnoreTest {
  const repository = findRepository(host.fs, root);
  const options = { withoutOutputList: withoutXcafLists };
  if (!repository) return gitignoreTest(host.fs, root, [PERSONAL_FOLDER], options);
  const { top, gitFolder } = repository;
  const prefix = pathWithin(top, root) ?? "";
  const matches = once(() => {
    const rules = personalRules(host, top, gitFolder);
    return gitignoreTest(
      host.fs,
      top,
      [...(withoutXcafLists ? rules.map(withoutExcludeLists) : rules), PERSONAL_FOLDER],
      options,
    );
  });
  const trackedAnyway = once(() => {
    const listed = git(host, root, ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]);
    return new Set(listed?.toString().split("\0"));
  });
  return (path) => matches()(joinPath(prefix, path)) && !trackedAnyway().has(path);
}
