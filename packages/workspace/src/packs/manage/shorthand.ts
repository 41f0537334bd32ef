// What people type or paste after `pack add`. project.xcaf gets the one spelling that `parseSource` takes.
import { folderOf, joinPath } from "@xcaf/core/internal";

export type TypedSource =
  | { kind: "folder"; folder: string }
  | { kind: "source"; source: string; path?: string }
  /** A web page of a repository. Only its refs can tell where the ref in `refAndPath` ends. */
  | { kind: "page"; url: string; refAndPath: string; isFile: boolean };

const FOLDER = /^(\.\.?([/\\]|$)|[/\\]|[a-z]:[/\\])/i;
const ON_GITHUB = /^(?:github:)?(\w[\w-]*\/[\w.-]+?)(?:\.git)?(?:\/([^#]*))?(#.*)?$/;
const WITHOUT_SCHEME = /^\w[\w-]*(\.[\w-]+)+\//;
const PAGES = [
  /^(https?:\/\/[^?#]+?)\/-\/(tree|blob)\/([^?#]+)/,
  /^(https?:\/\/[^/]+\/[^/]+\/[^/]+)\/(tree|blob)\/([^?#]+)/,
];
/** What a browser adds to the address of a repository's front page. */
const FRONT_PAGE_EXTRAS = /\/?(\?tab=.*|#readme)$/;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function readTypedSource(written: string): TypedSource {
  const typed = written.trim().replace(/^git\+(?=\w+:\/\/)/, "");
  if (FOLDER.test(typed)) return { kind: "folder", folder: typed };
  const [, repository, path, ref = ""] = ON_GITHUB.exec(typed) ?? [];
  if (repository) return { kind: "source", source: `https://github.com/${repository}.git${ref}`, path };

  const url = WITHOUT_SCHEME.test(typed) ? `https://${typed}` : typed;
  const [, home, view, rest = ""] = PAGES.map((page) => page.exec(url)).find(Boolean) ?? [];
  if (home) return { kind: "page", url: `${home}.git`, refAndPath: joinPath(decoded(rest)), isFile: view === "blob" };
  return { kind: "source", source: /^https?:/.test(url) ? url.replace(FRONT_PAGE_EXTRAS, "") : url };
}

/** The source and the folder that a page shows. A file stands for its folder, and a plugin's manifest for its plugin. */
export function sourceOfPage({ url, refAndPath, isFile }: TypedSource & { kind: "page" }, refs: string[]) {
  const fitting = refs.filter((name) => `${refAndPath}/`.startsWith(`${name}/`));
  const [ref = refAndPath.split("/")[0] as string] = fitting.sort((a, b) => b.length - a.length);
  const shown = refAndPath.slice(ref.length + 1);
  const path = isFile ? folderOf(shown).replace(/(^|\/)\.[\w-]+-plugin$/, "") : shown;
  return { source: ref === "HEAD" ? url : `${url}#${ref}`, path };
}
