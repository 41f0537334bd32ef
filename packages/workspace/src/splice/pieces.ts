import { after, before, Chain, type Link } from "./chain.js";
import { indentAt } from "./splicer.js";

export type TextPiece = Link<string>;

/** A key with its value, a list's entry or a TOML header. The pieces on either side of it are gaps. */
export interface Member {
  /** The key, with all up to the value. For a member with no key, this is `value`. */
  start: TextPiece;
  /** The whole value or, once that has been cut up, its opening bracket. */
  value: TextPiece;
  /** The closing bracket of a value that has been cut up. */
  close?: TextPiece;
}

export const gapBefore = (member: Member): TextPiece => before(member.start);
export const gapAfter = (member: Member): TextPiece => after(member.close ?? member.value);

const countCrlf = (text: string) => Number(text.includes("\r\n"));

/**
 * A file's text in pieces, so that an edit costs the same however long the file is. Members alternate with gaps, which
 * hold the space, commas and comments between them, and may be empty.
 */
export class Pieces {
  private readonly chain: Chain<string>;
  private piecesWithCrlf: number;

  constructor(text: string) {
    this.chain = new Chain(text);
    this.piecesWithCrlf = countCrlf(text);
  }

  get first(): TextPiece {
    return this.chain.first;
  }

  get last(): TextPiece {
    return this.chain.last;
  }

  get newline(): string {
    return this.piecesWithCrlf > 0 ? "\r\n" : "\n";
  }

  /** The text from one piece up to, and not including, another. */
  text(from = this.first, end?: TextPiece): string {
    let text = "";
    for (let piece: TextPiece | undefined = from; piece && piece !== end; piece = piece.next) text += piece.value;
    return text;
  }

  /** The indent of the line on which a piece starts. */
  indentOf(piece: TextPiece): string {
    let earlier = before(piece);
    while (earlier.previous && !earlier.value.includes("\n")) earlier = earlier.previous;
    return indentAt(earlier.value, earlier.value.length);
  }

  write(piece: TextPiece, text: string): void {
    this.piecesWithCrlf += countCrlf(text) - countCrlf(piece.value);
    piece.value = text;
  }

  /** Returns a function that cuts `piece` at rising offsets of its present text. Each call gives the piece from there. */
  cutter(piece: TextPiece): (offset: number) => TextPiece {
    const text = piece.value;
    let [rest, start] = [piece, 0];
    // One search of the whole text for each cut would take too long, so the count is corrected cut by cut.
    const lastCrlf = text.lastIndexOf("\r\n");
    return (offset) => {
      rest.value = text.slice(start, offset);
      if (offset <= lastCrlf) this.piecesWithCrlf += countCrlf(rest.value);
      [rest, start] = [this.chain.addAfter(rest, text.slice(offset)), offset];
      return rest;
    };
  }

  /** Puts a member in a gap, which becomes two gaps with these texts. */
  insert(gap: TextPiece, [textBefore, textAfter]: [string, string], { key, value }: MemberText): Member {
    this.write(gap, textBefore);
    const start = key === undefined ? undefined : this.addAfter(gap, key);
    const valuePiece = this.addAfter(start ?? gap, value);
    this.addAfter(valuePiece, textAfter);
    return { start: start ?? valuePiece, value: valuePiece };
  }

  /** Takes a member out. The gaps around it become one, with this text. */
  remove(member: Member, joinedGap: string): void {
    const gap = gapBefore(member);
    this.removeBetween(gap, gapAfter(member).next);
    this.write(gap, joinedGap);
  }

  replaceValue(member: Member, text: string): void {
    this.removeBetween(member.value, gapAfter(member));
    member.close = undefined;
    this.write(member.value, text);
  }

  private addAfter(previous: TextPiece, text: string): TextPiece {
    this.piecesWithCrlf += countCrlf(text);
    return this.chain.addAfter(previous, text);
  }

  private removeBetween(start: TextPiece, end: TextPiece | undefined): void {
    while (start.next && start.next !== end) {
      this.piecesWithCrlf -= countCrlf(start.next.value);
      this.chain.remove(start.next);
    }
  }
}

export interface MemberText {
  /** With all up to the value. */
  key?: string;
  value: string;
}
