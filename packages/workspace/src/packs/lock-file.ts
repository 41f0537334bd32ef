// xcaf.lock: the commit and the digest of each git pack. docs/pack-sources.md describes the format.
import { join } from "node:path";
import { canonical, groupBy, oncePer, sortBy, uniqueBy } from "@xcaf/core/internal";
import { parse, stringify } from "yaml";
import * as z from "zod";
import { packSourceProblems } from "../diagnostics/pack-sources.js";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { inspectRecordFile, readDisk } from "../disk/disk.js";
import type { FileSystem } from "../disk/host.js";
import { conflictSides } from "../text/conflicts.js";
import { spellGitSource } from "./source.js";

export const PACK_LOCK = "xcaf.lock";
const VERSION = 1;
const HEADING = "# Pins the git packs of project.xcaf. `xcaf pack` writes it. Commit it.\n";
const AT = { file: PACK_LOCK };

/** A pin is found by its URL, ref and path, so renaming a pack does not move it. */
export interface Pin {
  url: string;
  ref?: string;
  path?: string;
  commit: string;
  digest: string;
}

export type PinKey = Pick<Pin, "url" | "ref" | "path">;

const lockSchema = () =>
  z.object({
    version: z.literal(`${VERSION}`),
    packs: z.array(
      z.object({
        url: z.string(),
        ref: z.string().optional(),
        path: z.string().optional(),
        commit: z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/),
        digest: z.string().regex(/^sha256:[0-9a-f]{64}$/),
      }),
    ),
  });

export const keyOf = ({ url, ref = "", path = "" }: PinKey): string => [url, ref, path].join("\n");

export const describePin = (pin: PinKey): string => spellGitSource(pin) + (pin.path ? ` (${pin.path})` : "");

function parsePins(text: string): Pin[] {
  const unreadable = (why: string) => new Stop(packSourceProblems.PACK_LOCK_UNREADABLE(AT, why));
  const version = Number(/^version: *(\d+)/m.exec(text)?.[1]);
  if (version > VERSION) throw new Stop(workspaceProblems.RECORD_TOO_NEW(AT, PACK_LOCK, version));
  let written: unknown;
  try {
    // Every value is text, also a ref such as 1.10.
    written = parse(text, { schema: "failsafe", logLevel: "error" });
  } catch {
    throw unreadable("it is not YAML");
  }
  const { data, error } = lockSchema().safeParse(written, { jitless: true });
  if (error) throw unreadable(`"${error.issues[0]?.path.join(".") || "version"}" is not valid`);
  return data.packs;
}

export interface PackLock {
  bytes?: Buffer;
  /** After a merge that stopped, those of both sides. One pack may then have two. */
  pins: Pin[];
  hasConflict: boolean;
}

export function readPackLock(fs: FileSystem, root: string): PackLock {
  if (!fs.lstatSync(join(root, PACK_LOCK), { throwIfNoEntry: false })) return { pins: [], hasConflict: false };
  const { bytes } = inspectRecordFile(readDisk(fs, root), PACK_LOCK);
  const text = new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
  const sides = conflictSides(text);
  const pins = (sides ?? [text]).filter((side) => side.trim()).flatMap(parsePins);
  return { bytes, pins: uniqueBy(pins, canonical), hasConflict: sides !== undefined };
}

const pinsByKey = oncePer((pins: Pin[]) => groupBy(pins, keyOf));

export const pinsFor = ({ pins }: Pick<PackLock, "pins">, key: PinKey): Pin[] => pinsByKey(pins).get(keyOf(key)) ?? [];

export const markersLeft = () => packSourceProblems.PACK_LOCK_CONFLICT(AT, "conflict markers", "xcaf pack install");

/** The pin of one pack, if it has one. */
export function pinOf(lock: Pick<PackLock, "pins">, name: string, key: PinKey): Pin | undefined {
  const [pin, ...others] = pinsFor(lock, key);
  if (others.length === 0) return pin;
  throw new Stop(packSourceProblems.PACK_LOCK_CONFLICT(AT, `two pins of "${name}"`, `xcaf pack update ${name}`));
}

/** Sorted, with lines that never change between one pin's commit and the next one's, so that git can merge it. */
export function packLockText(pins: Pin[]): string {
  const entries = sortBy(uniqueBy(pins, canonical), keyOf).map(({ url, ref, path, commit, digest }) =>
    stringify([{ url, ref, path, commit, digest }], { lineWidth: 0 }),
  );
  return `${HEADING}version: ${VERSION}\npacks:\n${entries.join("\n")}`;
}
