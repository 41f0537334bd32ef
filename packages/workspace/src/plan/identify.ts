import { getOwn } from "@xcaf/core/internal";
import { bufferOf, hashOf } from "../disk/content.js";
import type { FileRecord } from "../records/formats.js";
import {
  bareHash,
  blockHashes,
  type LooseBlock,
  takeBlocks,
  textWithBlocks,
  versionsWithoutBlocks,
} from "../text/blocks.js";

/** A file's content, split into other tools' marked blocks and the rest. */
export interface Contents {
  own: Buffer;
  blocks: LooseBlock[];
}

/** A file that a record describes. */
export interface Identified extends Contents {
  record: FileRecord;
  /** It is the user's own version of the output, which xcaf adopted. */
  isUsers: boolean;
}

/** `ownBlocks` are the hashes of the blocks that come from the sources. */
export function contentsOf(path: string, bytes: Buffer, ownBlocks: Record<string, string> | undefined): Contents {
  const text = textWithBlocks(path, bytes);
  const { rest = "", blocks = [] } = text ? takeBlocks(text, ownBlocks) : {};
  return { own: blocks.length > 0 ? bufferOf(rest) : bytes, blocks };
}

/** The first record that has one of these hashes. One that calls the file the user's counts before the others. */
function byHash(hashes: string[], records: FileRecord[]): Pick<Identified, "record" | "isUsers"> | undefined {
  const adopting = records.filter(({ adopted }) => adopted && hashes.includes(adopted));
  const record =
    adopting.find(({ bare }) => bare) ?? adopting[0] ?? records.find(({ rendered }) => hashes.includes(rendered));
  return record && { record, isUsers: adopting.length > 0 };
}

/** Which of `records` describes a file, if marked blocks that are new or changed do not count. */
export function identify(path: string, bytes: Buffer, records: FileRecord[]): Identified | undefined {
  if (records.length === 0) return undefined;
  const exact = byHash([hashOf(bytes)], records);
  if (exact?.isUsers && exact.record.bare) return { ...exact, ...contentsOf(path, bytes, exact.record.blocks) };
  if (exact) return { ...exact, own: bytes, blocks: [] };

  const text = textWithBlocks(path, bytes);
  if (!text && !records.some(({ bare }) => bare)) return undefined;
  const [bare, present] = [bareHash(`${bytes}`), blockHashes(text ?? "")];
  // To delete a block that comes from a source is an edit.
  const record = records.find(
    (each) => each.bare === bare && Object.keys(each.blocks ?? {}).every((name) => getOwn(present, name)),
  );
  if (record) return { record, isUsers: record.adopted !== undefined, ...contentsOf(path, bytes, record.blocks) };

  // These are the file's first blocks, so no record has its hash without them.
  const earlier = byHash(versionsWithoutBlocks(text ?? "").map(hashOf), records);
  return earlier && { ...earlier, ...contentsOf(path, bytes, {}) };
}

/**
 * What a record has to say of a file with marked blocks. `onDisk` is the output's `content` as the file will have it.
 */
export function blockFacts(
  path: string,
  content: string | Uint8Array,
  onDisk: string | Uint8Array,
): Pick<FileRecord, "bare" | "blocks"> {
  const text = textWithBlocks(path, onDisk);
  if (!text) return {};
  const rendered = textWithBlocks(path, content);
  return { bare: bareHash(text), blocks: rendered ? blockHashes(rendered) : undefined };
}
