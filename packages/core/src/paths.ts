// Paths in core are relative and use `/` on every system.

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const joinPath = (...parts: string[]): string =>
  parts
    .flatMap((part) => part.split("/"))
    .filter((segment) => segment !== "" && segment !== ".")
    .join("/");

/** Why `path` could name something outside its root on some system, if it could. */
export function pathFault(path: string): string | undefined {
  if (/^(\/|~\/|[a-z]:)/i.test(path)) return "it is absolute";
  if (path.includes("\\")) return "it contains a backslash";
  if (/\p{Cc}/u.test(path)) return "it contains a control character";
  if (path.split("/").some((segment) => /^\.\.[. ]*$/.test(segment))) return 'it contains ".."';
  return undefined;
}

/** Why xcaf must not write or delete `path`, if it must not. */
export function outputPathFault(path: string): string | undefined {
  const segments = path.toLowerCase().split("/");
  if (path === "") return "it is empty";
  if (segments.includes(".git")) return "it is inside .git";
  if ([".xcaffold", "xcaf.sum", "project.xcaf"].includes(segments[0] ?? "")) return "xcaf keeps its own files there";
  if (segments.some((segment) => new TextEncoder().encode(segment).length > 255)) return "a name in it is too long";
  return pathFault(path) ?? (joinPath(path) === path ? undefined : 'it has an empty or "." part');
}
