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

/**
 * Edits a file's text in place, so that all else keeps its bytes. A comment inside what is replaced or removed moves to
 * just before it.
 */
export interface TextEditor {
  /** Adds or replaces a key, whose parent exists. A new key goes before its sibling `before`, or else last. */
  set(key: ValuePath, value: unknown, before?: string): void;
  /** Adds an entry to an array that exists. */
  insert(key: ValuePath, index: number, value: unknown): void;
  remove(path: ValuePath): void;
  text(): string;
}

export interface Splicer {
  /** Throws a `SyntaxFault`. */
  parse(text: string): DocumentValues;
  fresh(values: DocumentValues): string;
  comments(text: string): string[];
  /** The caller makes each edit in `values` before it makes it in the text. */
  edit(text: string, values: DocumentValues): TextEditor;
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

/** Comments as whole lines, to put before text that has this indent. */
export const commentLines = (comments: string[], newline: string, indent = ""): string =>
  comments.map((comment) => comment + newline + indent).join("");
