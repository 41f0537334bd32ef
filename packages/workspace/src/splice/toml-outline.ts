// Finds a TOML file's headers and pairs by their keys. The parts of one table can be anywhere in the file.
import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import { Subset } from "./chain.js";
import { cutOut } from "./list.js";
import type { Member, Pieces, TextPiece } from "./pieces.js";
import { SyntaxFault, type ValuePath } from "./splicer.js";

/** This parser is stricter than the one that gives the values. */
export function treeOf(text: string) {
  try {
    // It gives a wrong range for a `0` at the very end of a text.
    return parseTOML(`${text}\n`, { tomlVersion: "1.1" });
  } catch (error) {
    throw error instanceof ParseError ? new SyntaxFault(`it is not valid TOML: ${error.message}`, error.index) : error;
  }
}

/** A header or a pair. */
export interface Statement extends Member {
  /** What it defines. */
  key: Key;
  /** The table in whose section a pair stands. For a header, this is `key`. */
  table: Key;
}

export const isHeader = ({ key, table }: Statement): boolean => key === table;

const rankOf = ({ start }: Statement) => start.rank;

/** A key at any depth, or an entry of an array of tables. */
export class Key {
  readonly depth: number;
  readonly children = new Map<string, Key>();
  statement?: Statement;
  /** The `[[headers]]` of its entries, if it is an array of tables. */
  readonly entries = new Subset(rankOf);
  /** Its own header, and those of all that is inside it. */
  readonly headers = new Subset(rankOf);
  /** The pairs at or inside it that stand in its own section, or reach it from an outer one by a dotted key. */
  readonly pairs = new Subset(rankOf);

  constructor(readonly parent?: Key) {
    this.depth = parent ? parent.depth + 1 : 0;
  }

  at(step: ValuePath[number]): Key | undefined {
    return typeof step === "string" ? this.children.get(step) : this.entries.items[step]?.key;
  }

  /** The child of this name, which is made if it is new. */
  named(name: string): Key {
    const child = this.children.get(name) ?? new Key(this);
    this.children.set(name, child);
    return child;
  }
}

/** Every subset that a statement belongs in. */
function subsetsOf(statement: Statement): Subset<Statement>[] {
  const outermost = isHeader(statement) ? 1 : statement.table.depth;
  const subsets: Subset<Statement>[] = [];
  for (let key: Key | undefined = statement.key; key && key.depth >= outermost; key = key.parent)
    subsets.push(isHeader(statement) ? key.headers : key.pairs);
  return subsets;
}

function register(statement: Statement): Statement {
  statement.key.statement = statement;
  for (const subset of subsetsOf(statement)) subset.add(statement);
  return statement;
}

const namesOf = ({ keys }: AST.TOMLKey) => keys.map((key) => (key.type === "TOMLBare" ? key.name : key.value));

export class Outline {
  readonly root = new Key();

  constructor(private readonly pieces: Pieces) {
    this.read(pieces.first, this.root);
  }

  /** The keys along a path, from the root, as far as the file has them. */
  trail(path: ValuePath): Key[] {
    const keys = [this.root];
    for (const step of path) {
      const key = keys.at(-1)?.at(step);
      if (!key) break;
      keys.push(key);
    }
    return keys;
  }

  keyAt(path: ValuePath): Key | undefined {
    return this.trail(path)[path.length];
  }

  /** The pair whose value is, or holds, what is at `path`. */
  pairAround(path: ValuePath): Statement | undefined {
    const statement = this.trail(path).at(-1)?.statement;
    return statement && !isHeader(statement) ? statement : undefined;
  }

  /** Writes headers or pairs into a gap of the section of `table`. The gap becomes two, with these texts. */
  insert(gap: TextPiece, [textBefore, textAfter]: [string, string], text: string, table = this.root): void {
    this.pieces.write(gap, text);
    const lastGap = this.read(gap, table);
    this.pieces.write(gap, textBefore);
    this.pieces.write(lastGap, textAfter);
  }

  /** Forgets what is at `path`, and returns its statements, last first. */
  detach(path: ValuePath): Statement[] {
    const key = this.keyAt(path);
    if (!key) return [];
    const { headers, pairs, parent, statement } = key;
    const inside = new Set([...headers.items, ...pairs.items, ...headers.items.flatMap(({ key }) => key.pairs.items)]);
    const statements = [...inside].sort((a, b) => rankOf(b) - rankOf(a));
    for (const each of statements) for (const subset of subsetsOf(each)) subset.remove(each);
    const step = path.at(-1);
    if (typeof step === "string") parent?.children.delete(step);
    else if (statement) parent?.entries.remove(statement);
    return statements;
  }

  /** Cuts a piece into statements and gaps, and returns the last gap. Pairs above any header belong to `table`. */
  private read(piece: TextPiece, table: Key): TextPiece {
    const text = piece.value;
    const { body } = treeOf(text).body[0];
    const cutter = this.pieces.cutter(piece);
    let lastGap = piece;
    const cutAt = (offset: number) => {
      lastGap = cutter(offset);
      return lastGap;
    };
    const addPair = ({ range: [start, end], key, value }: AST.TOMLKeyValue, section: Key) => {
      const member = cutOut(cutAt, { start, valueStart: value.range[0], end });
      register({ ...member, key: namesOf(key).reduce((parent, name) => parent.named(name), section), table: section });
    };
    for (const node of body) {
      if (node.type === "TOMLKeyValue") addPair(node, table);
      else {
        const end = text.indexOf("]", node.key.range[1]) + (node.kind === "array" ? 2 : 1);
        const { key } = this.addHeader(node, cutOut(cutAt, { start: node.range[0], end }));
        for (const pair of node.body) addPair(pair, key);
      }
    }
    return lastGap;
  }

  private addHeader({ key: written, kind }: AST.TOMLTable, member: Member): Statement {
    // In a header, the name of an array of tables stands for its nearest entry above.
    const nearest = (key: Key) => key.at(key.entries.countBefore(member.start.rank) - 1) ?? key;
    const named = namesOf(written).reduce((parent, name) => nearest(parent).named(name), this.root);
    const key = kind === "array" ? new Key(named) : named;
    const header = register({ ...member, key, table: key });
    if (kind === "array") named.entries.add(header);
    return header;
  }
}
