// Paths in core are relative and use `/` on every system.

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** Every folder above a path, the nearest first. */
export const foldersOf = (path: string): string[] =>
  folderOf(path) ? [folderOf(path), ...foldersOf(folderOf(path))] : [];

/** Whether `path` is `folder`, or lies in it. Every path lies in the root, "". */
export const isAtOrBelow = (path: string, folder: string): boolean =>
  folder === "" || path === folder || path.startsWith(`${folder}/`);

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

const EMPTY_OR_DOT_PART = /(?:^|\/)\.?(?:\/|$)/;

export function joinPath(...parts: string[]): string {
  const path = parts.join("/");
  if (!EMPTY_OR_DOT_PART.test(path)) return path;
  return path
    .split("/")
    .filter((segment) => segment !== "" && segment !== ".")
    .join("/");
}

/** A glob that was written for `folder`, as one from the root. A bare file name matches at any depth. */
export function globBelow(folder: string, glob: string): string {
  if (glob.startsWith("!")) return `!${globBelow(folder, glob.slice(1))}`;
  return joinPath(folder, glob.includes("/") || glob === "**" ? "" : "**", glob);
}

/** Why `path` could name something outside its root on some system, if it could. */
export function pathFault(path: string): string | undefined {
  if (/^(\/|~\/|[a-z]:)/i.test(path)) return "it is absolute";
  if (path.includes("\\")) return "it contains a backslash";
  if (/\p{Cc}/u.test(path)) return "it contains a control character";
  if (/(?:^|\/)\.\.[. ]*(?:\/|$)/.test(path)) return 'it contains ".."';
  return undefined;
}

const NAME_BYTES = 255;

const hasLongName = (path: string) =>
  path.length * 3 > NAME_BYTES && path.split("/").some((name) => new TextEncoder().encode(name).length > NAME_BYTES);

/** Why xcaf must not write or delete `path`, if it must not. Windows ignores dots and spaces at the end of a name. */
export function outputPathFault(path: string): string | undefined {
  if (path === "") return "it is empty";
  if (/(?:^|\/)(?:\.git|git~1)[. ]*(?:[/:]|$)/i.test(path)) return "it is inside .git";
  if (/^(?:\.xcaffold|xcaf\.sum|xcaf\.lock|project\.xcaf)[. ]*(?:[/:]|$)/i.test(path))
    return "xcaf keeps its own files there";
  if (hasLongName(path)) return "a name in it is too long";
  return pathFault(path) ?? (EMPTY_OR_DOT_PART.test(path) ? 'it has an empty or "." part' : undefined);
}

/** Where `path` leads from `folder`. It starts with `..` if it leaves the root. */
export function resolvePath(folder: string, path: string): string {
  const parts: string[] = [];
  for (const part of joinPath(folder, path).split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else parts.push(part);
  }
  return parts.join("/");
}

/** The way from `folder` to `path`. */
export function relativePath(folder: string, path: string): string {
  const [from, to] = [folder, path].map((each) => each.split("/").filter(Boolean)) as [string[], string[]];
  while (from.length > 0 && from[0] === to[0]) {
    from.shift();
    to.shift();
  }
  return [...from.map(() => ".."), ...to].join("/") || ".";
}
