// The files in `.xcaffold/cache/`. One that is damaged, or that another checkout or another xcaf wrote, is passed over.
import { createHash, randomInt } from "node:crypto";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import manifest from "../../package.json" with { type: "json" };
import { exactHashOf } from "../disk/content.js";
import type { FileSystem } from "../disk/host.js";
import { CACHE_FOLDER, IGNORE_FILE, RECORDS_FOLDER } from "../records/paths.js";
import { appliedPart, STATE_FILE } from "../records/state-times.js";
import { type Inputs, stampOf } from "./inputs.js";

const HEADER = "xcaf cache 1\n";
const CHECKSUM_BYTES = 32;
const NAME_DIGITS = 32;
const OWN_FILE = /^[0-9a-f]{32}(\.\d+)?$/;
const MOST_FILES = 64;
const MOST_BYTES = 128 * 1024 * 1024;

export interface CacheEntry<Value> {
  inputs: Inputs;
  value: Value;
}

/** Where one entry is kept. */
export interface CacheSlot {
  fs: FileSystem;
  root: string;
  folder: string;
  path: string;
  key: string;
}

const statOf = (fs: FileSystem, path: string) => fs.lstatSync(path, { throwIfNoEntry: false });

/** The slot for `request` with what is applied now. Undefined if nothing is, or if an entry would not be safe there. */
export function slotFor(fs: FileSystem, root: string, request: unknown): CacheSlot | undefined {
  const folder = join(root, CACHE_FOLDER);
  const ignoreFile = join(root, IGNORE_FILE);
  const ignoreStat = statOf(fs, ignoreFile);
  const isPlain =
    statOf(fs, join(root, RECORDS_FOLDER))?.isDirectory() &&
    statOf(fs, folder)?.isDirectory() !== false &&
    statOf(fs, root + STATE_FILE)?.isFile();
  // An entry holds outputs, and so perhaps a secret.
  if (!isPlain || !ignoreStat?.isFile() || fs.readFileSync(ignoreFile, "utf8").trim() !== "*") return undefined;
  // No one can know this file's inode and change time beforehand, so an entry that came by git or by a copy has another key.
  const checkout = [root, stampOf(ignoreStat), process.geteuid?.()];
  const applied = appliedPart(fs.readFileSync(root + STATE_FILE));
  const key = exactHashOf(JSON.stringify([manifest.version, process.version, checkout, applied, request]));
  return { fs, root, folder, key, path: join(folder, key.slice(0, NAME_DIGITS)) };
}

const checksumOf = ({ key }: CacheSlot, body: Buffer) => createHash("sha256").update(key).update(body).digest();

export function readEntry<Value>(slot: CacheSlot): CacheEntry<Value> | undefined {
  const stat = statOf(slot.fs, slot.path);
  if (!stat?.isFile() || stat.size > MOST_BYTES) return undefined;
  const bytes = slot.fs.readFileSync(slot.path);
  const bodyStart = HEADER.length + CHECKSUM_BYTES;
  const body = bytes.subarray(bodyStart);
  const expected = Buffer.concat([Buffer.from(HEADER), checksumOf(slot, body)]);
  return expected.equals(bytes.subarray(0, bodyStart)) ? deserialize(body) : undefined;
}

export function writeEntry<Value>(slot: CacheSlot, entry: CacheEntry<Value>): void {
  const { fs, root, folder, path } = slot;
  // A `clean` may have removed the .gitignore meanwhile, and git would then see the entry.
  if (!statOf(fs, join(root, IGNORE_FILE))) return;
  const body = serialize(entry);
  const staged = `${path}.${randomInt(2 ** 32)}`;
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(staged, Buffer.concat([Buffer.from(HEADER), checksumOf(slot, body), body]), {
    flag: "wx",
    mode: 0o600,
  });
  fs.renameSync(staged, path);
  removeOldest(slot);
}

function removeOldest({ fs, folder }: CacheSlot): void {
  const files = fs.readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    const stat = OWN_FILE.test(name) ? statOf(fs, path) : undefined;
    return stat?.isFile() ? { path, size: stat.size, time: stat.mtimeMs } : [];
  });
  let total = 0;
  for (const [index, { path, size }] of files.sort((a, b) => b.time - a.time).entries()) {
    total += size;
    if (index >= MOST_FILES || total > MOST_BYTES) fs.unlinkSync(path);
  }
}
