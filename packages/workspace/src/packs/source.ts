// The `source` of an entry in `packs`. URLs and refs become git's arguments, so only plain ones are accepted.
import type { Location } from "@xcaf/core";
import { joinPath, type PackEntry } from "@xcaf/core/internal";
import { packSourceProblems } from "../diagnostics/pack-sources.js";
import { Stop } from "../diagnostics/problems.js";

export interface GitSource {
  kind: "git";
  url: string;
  /** A branch, tag or commit. Left out, the default branch. */
  ref?: string;
}

export type PackSource = { kind: "folder"; folder: string } | { kind: "npm"; name: string } | GitSource;

const NPM_NAME = /^(@\w[\w.-]*\/)?\w[\w.-]*$/;
const HOST = String.raw`(\w[\w.-]*|\[[\da-f:]+\])`;
const USER = String.raw`(\w[\w.+-]*@)?`;
const GIT_URLS = [
  new RegExp(String.raw`^https?://${HOST}(:\d+)?/[^\s\\]+$`, "i"),
  new RegExp(String.raw`^ssh://${USER}${HOST}(:\d+)?/[^\s-]\S*$`, "i"),
  /^file:\/\/\/.+$/,
  // As for scp. One letter before the colon is a Windows drive, and two colons name a transport helper.
  new RegExp(String.raw`^(?![a-z]:)${USER}${HOST}:(?!//)[\w~./][^\s@:]*$`, "i"),
];
/** In an HTTP URL a lone user name may be a token too. */
const CREDENTIALS = /^(\w+\+)?https?:\/\/([^/]*@|.*\?)|^[\w+]+:\/\/[^/@]*:[^/]*@|^[^/@:]+:[^/@:]+@[^/]+:/i;
/** What `git check-ref-format` refuses, and a start that git would read as an option or as "force". */
const BAD_REF = /^[-+/.]|[\s~^:?*[\\]|\.\.|@\{|\/[/.]|[/.]$/;

export const isFolderSource = (source: string): boolean => /^\.\.?(\/|$)/.test(source);

function parseGitSource(source: string, at: Location | undefined): GitSource {
  const invalid = (why: string) => new Stop(packSourceProblems.PACK_SOURCE_INVALID(at, why));
  const [, url = "", ref] = /^([^#]*)(?:#(.+)?)?$/.exec(source) ?? [];
  if (CREDENTIALS.test(url)) {
    // Neither the message nor the quoted line may repeat the secret.
    const shown = url.replace(/\?.*/, "").replace(/^.*@|^[\w+]+:\/\//, "");
    throw new Stop(packSourceProblems.PACK_URL_HAS_SECRET(at && { file: at.file, line: at.line }, shown));
  }
  if (url.startsWith("-")) throw invalid("it looks like an option of git");
  if (/^[\w+.-]+::/.test(url)) throw invalid("it names a transport helper, which is a program that git would run");
  if (!GIT_URLS.some((pattern) => pattern.test(url))) throw invalid("it is not a folder, an npm package or a git URL");
  if (ref !== undefined && BAD_REF.test(ref)) throw invalid(`"${ref}" is not the name of a branch, tag or commit`);
  return { kind: "git", url: url.replace(/\/+$/, ""), ref };
}

export function parseSource(source: string, at?: Location): PackSource {
  const invalid = (why: string) => new Stop(packSourceProblems.PACK_SOURCE_INVALID(at, why));
  if (/\p{Cc}/u.test(source)) throw invalid("it contains a control character");
  if (isFolderSource(source)) return { kind: "folder", folder: source };
  if (!source.startsWith("npm:")) return parseGitSource(source, at);
  const name = source.slice("npm:".length);
  if (NPM_NAME.test(name)) return { kind: "npm", name };
  throw invalid(/.@/.test(name) ? "a package's version belongs in package.json" : `"${name}" is not a package's name`);
}

export const spellGitSource = ({ url, ref }: Omit<GitSource, "kind">): string => (ref ? `${url}#${ref}` : url);

/** The folder inside the source that is the pack, or "" for all of it. */
export const subfolderOf = ({ path = "" }: Pick<PackEntry, "path">): string => joinPath(path);
