// Parts for starting a runtime, and for reading how its run went.

/** A flag and its value, or nothing. The `=` keeps a value that starts with `-` from passing for a flag. */
export const flag = (name: string, value: string | number | boolean | undefined): string[] =>
  value === undefined || value === false ? [] : [value === true ? name : `${name}=${value}`];

export const total = (values: (number | undefined)[]): number | undefined =>
  values.some((value) => value !== undefined) ? values.reduce((sum = 0, value = 0) => sum + value, 0) : undefined;

/** Whether `path` is `folder` or lies below it. */
export const isWithin = (folder: string, path: string): boolean =>
  `${path}/`.replaceAll("\\", "/").startsWith(`${folder.replaceAll("\\", "/").replace(/\/$/, "")}/`);

/** Whether a path, absolute or from `folder`, leads out of `folder`. */
export function leavesFolder(folder: string, path: string): boolean {
  const isAbsolute = /^([/\\~]|\w:)/.test(path);
  return path.split(/[/\\]/).includes("..") || (isAbsolute && !isWithin(folder, path));
}

/** `args` with more flags. They go last, since the first may be a subcommand, but before any `--`. */
export const withFlags = (args: string[], flags: string[]): string[] =>
  args.includes("--") ? args.toSpliced(args.indexOf("--"), 0, ...flags) : [...args, ...flags];
