// Where git cannot make links (`core.symlinks=false`, the default on Windows), it checks each out as a small text file
// that holds the link's target. That file is a stub.
import { basename, dirname, extname, resolve } from "node:path";
import { type FileSystem, ifReadable } from "./host.js";

export const MOST_STUB_BYTES = 1024;

const ONE_LINE = /^[^\p{Cc}<>|"*?]+$/u;
const PLAIN_PATH = /^[\w./-]+$/;

/** Where the file at `absolute` leads, if its content makes it a stub. */
export function stubTarget(fs: FileSystem, absolute: string, content: Uint8Array): string | undefined {
  const written = Buffer.from(content).toString();
  const to = written.replace(/\r?\n$/, "");
  if (!ONE_LINE.test(to) || !/\w/.test(to) || to.split("/").some((name) => Buffer.byteLength(name) > 255))
    return undefined;
  const target = resolve(dirname(absolute), to);
  const isTwin = extname(absolute) === "" ? basename(to) === basename(absolute) : extname(to) === extname(absolute);
  const climbs = to.startsWith("../");
  if (target === absolute) return undefined;
  const stat = ifReadable(() => fs.lstatSync(target, { throwIfNoEntry: false }));
  // git writes no line break after the target, though an editor may add one.
  if (to !== written) return stat && isTwin ? to : undefined;
  if (!stat) return isTwin && (climbs || to.endsWith(".md")) && PLAIN_PATH.test(to) ? to : undefined;
  const isToolFolder = stat.isDirectory() && (to.startsWith(".") || basename(absolute).startsWith("."));
  return isTwin || climbs || isToolFolder || (!stat.isDirectory() && extname(to) === ".md") ? to : undefined;
}
