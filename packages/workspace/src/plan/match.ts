// Makes records for what is on disk, where it is known to be an output that no record describes.
import type { BuiltClaim, BuiltFile, SharedFormat } from "@xcaf/core";
import { meansTheSame } from "@xcaf/core/internal";
import { bareText } from "@xcaf/relay/internal";
import { bufferOf, hashOf, hashOfValue } from "../disk/content.js";
import type { ClaimRecord, FileRecord } from "../records/formats.js";
import { decodeShared, SharedDocument } from "../splice/document.js";
import { SyntaxFault } from "../splice/splicer.js";
import { blockHashes, textWithBlocks } from "../text/blocks.js";
import { ClaimClassifier, type Claimed } from "./claim-state.js";
import { blockFacts, contentsOf } from "./identify.js";

/** A text that xcaf gives, or once gave, to a path. */
export type Rendition = Pick<BuiltFile, "path" | "content" | "sources" | "targets" | "executable" | "editable"> & {
  surface: string;
};

export const recordOf = ({ content, targets, surface, executable, editable }: Rendition): FileRecord => ({
  targets,
  surface,
  rendered: hashOf(content),
  executable: executable || undefined,
  editable: editable || undefined,
});

/** A record for `bytes`, if they are this rendition but for their spelling and for other tools' marked blocks. */
export function recordIfSame(rendition: Rendition, bytes: Buffer): FileRecord | undefined {
  const { path, content } = rendition;
  const record = recordOf(rendition);
  if (record.rendered === hashOf(bytes)) return record;
  if (meansTheSame(path, bytes, content))
    return { ...record, adopted: hashOf(bytes), ...blockFacts(path, content, bytes) };

  const text = textWithBlocks(path, bytes);
  if (!text) return undefined;
  const facts = blockFacts(path, content, text);
  const present = blockHashes(text);
  if (!Object.keys(facts.blocks ?? {}).every((name) => name in present)) return undefined;
  const [bare, renderedBare] = [bareText(text), bareText(`${bufferOf(content)}`)];
  if (bare === renderedBare) return { ...record, ...facts };
  return meansTheSame(path, bare, renderedBare) ? { ...record, adopted: hashOf(bytes), ...facts } : undefined;
}

/** A record by which `bytes` count as an outdated output, whose place an apply may take. Other tools' blocks stay. */
export function recordAsOutdated(rendition: Rendition, bytes: Buffer): FileRecord {
  const { path, content } = rendition;
  const facts = blockFacts(path, content, bytes);
  return { ...recordOf(rendition), ...facts, rendered: hashOf(contentsOf(path, bytes, facts.blocks).own) };
}

export const recordOfClaim = ({ key, entry, value, surface, targets }: BuiltClaim): ClaimRecord => ({
  key,
  entry: entry || undefined,
  hash: hashOfValue(value),
  surface,
  targets,
});

export interface SharedValues {
  document: SharedDocument;
  /** Whether the file has this claim, with this very value. */
  has(claim: Claimed): boolean;
}

/** Undefined for a file that is absent, or cannot be parsed. */
export function readShared(format: SharedFormat, bytes: Buffer | undefined): SharedValues | undefined {
  try {
    const document = bytes && new SharedDocument(format, decodeShared(bytes));
    const classify = document && new ClaimClassifier(document, []);
    return document && { document, has: (claim) => classify?.wanted(claim).kind === "current" };
  } catch (error) {
    if (error instanceof SyntaxFault) return undefined;
    throw error;
  }
}
