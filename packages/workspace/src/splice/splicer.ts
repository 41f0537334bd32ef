export type DocumentValues = Record<string, unknown>;
export type ValuePath = readonly (string | number)[];

export class SyntaxFault extends Error {
  constructor(
    message: string,
    readonly offset = 0,
  ) {
    super(message);
  }
}

export interface Comment {
  text: string;
  offset: number;
}

/**
 * Edits a file's text at parser offsets, so that all else keeps its bytes. `after` is the whole value once edited. A
 * comment inside what is replaced or removed moves to just before it.
 */
export interface Splicer {
  /** Throws a `SyntaxFault`. */
  parse(text: string): DocumentValues;
  fresh(values: DocumentValues): string;
  /** Each comment's text, with its offset. */
  comments(text: string): Comment[];
  /** Adds or replaces a key, whose parent exists. A new key goes before its sibling `before`, or else last. */
  set(text: string, key: ValuePath, value: unknown, after: DocumentValues, before?: string): string;
  /** Adds an entry to an array that exists. */
  insert(text: string, key: ValuePath, index: number, value: unknown, after: DocumentValues): string;
  remove(text: string, path: ValuePath, after: DocumentValues): string;
}

export const splice = (text: string, start: number, end: number, inserted = ""): string =>
  text.slice(0, start) + inserted + text.slice(end);

export const lineStart = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;

/** The offset of the line break that ends the line, or the end of the text. */
export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end === -1 ? text.length : text[end - 1] === "\r" ? Math.max(offset, end - 1) : end;
}

export const newlineOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

export const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? "";

export const valueAt = (root: unknown, path: ValuePath): unknown =>
  path.reduce<unknown>(
    (value, step) =>
      typeof value === "object" && value !== null && Object.hasOwn(value, step)
        ? (value as DocumentValues)[step]
        : undefined,
    root,
  );

/** The comments between two offsets, as whole lines to put before text that has this indent. */
export const commentLines = (comments: Comment[], [start, end]: [number, number], newline: string, indent = "") =>
  comments.flatMap(({ text, offset }) => (offset >= start && offset < end ? text + newline + indent : [])).join("");
