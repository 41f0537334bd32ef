// Each fetched pack is one file, a bundle, so that no runtime discovers a skill or an instruction file in the store.
import { dirname, join, relative } from "node:path";
import * as z from "zod";
import { hashOf } from "../disk/content.js";
import type { FileSystem } from "../disk/host.js";
import { RECORDS_FOLDER } from "../disk/records-folder.js";
import { findRepository, readText } from "../git/repository.js";
import { digestOf, type PackFiles } from "./files.js";
import type { Pin } from "./lock-file.js";

export const PACK_STORE = `${RECORDS_FOLDER}/packs`;

const bundleSchema = () =>
  z.object({
    version: z.literal(1),
    files: z.array(z.object({ path: z.string(), executable: z.boolean(), base64: z.string() })),
    leftOut: z.array(z.object({ path: z.string(), why: z.string() })),
  });

export const bundlePath = ({ commit, path = "" }: Pin): string =>
  `${PACK_STORE}/${commit}-${hashOf(path).slice(7, 15)}.json`;

export function bundleText({ files, leftOut }: PackFiles): string {
  const encoded = files.map(({ path, executable = false, content }) => ({
    path,
    executable,
    base64: Buffer.from(content).toString("base64"),
  }));
  return JSON.stringify({ version: 1, files: encoded, leftOut });
}

/** A bundle can be fetched again, so one that is damaged, or of another version, counts as missing. */
function readBundle(fs: FileSystem, root: string, pin: Pin): PackFiles | undefined {
  let written: unknown;
  try {
    written = JSON.parse(readText(fs, join(root, bundlePath(pin))) ?? "");
  } catch {
    return undefined;
  }
  const bundle = bundleSchema().safeParse(written, { jitless: true }).data;
  if (!bundle) return undefined;
  const files = bundle.files.map(({ base64, ...file }) => ({ ...file, content: Buffer.from(base64, "base64") }));
  return digestOf(files) === pin.digest ? { files, leftOut: bundle.leftOut } : undefined;
}

/** The files of a pin, if they have been fetched. A git worktree can also use those of the main checkout. */
export function storedFiles(fs: FileSystem, root: string, pin: Pin): PackFiles | undefined {
  const own = readBundle(fs, root, pin);
  const repository = own ? undefined : findRepository(fs, root);
  const inMain = repository && join(dirname(repository.gitFolder), relative(repository.top, root));
  return inMain && inMain !== root ? readBundle(fs, inMain, pin) : own;
}
