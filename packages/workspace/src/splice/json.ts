import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import { cutOut, cutUp, indentOfMembers, insertMember, isEmptyList, type List, removeMember } from "./list.js";
import { gapAfter, gapBefore, type Member, type MemberText, Pieces, type TextPiece } from "./pieces.js";
import { commentLines, type Splicer, SyntaxFault, type TextEditor, type ValuePath } from "./splicer.js";

function rootOf(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) {
    const words = printParseErrorCode(error.error)
      .replace(/(?<=.)[A-Z]/g, " $&")
      .toLowerCase();
    throw new SyntaxFault(`it is not valid JSON (${words})`, error.offset);
  }
  if (root?.type !== "object") throw new SyntaxFault("it is not a JSON object");
  return root;
}

function commentsIn(text: string): string[] {
  const comments: string[] = [];
  if (/\/[/*]/.test(text))
    visit(text, { onComment: (offset, length) => void comments.push(text.slice(offset, offset + length)) });
  return comments;
}

const rangeOf = ({ type, offset, length, children }: Node) => ({
  start: offset,
  valueStart: type === "property" ? children?.[1]?.offset : undefined,
  end: offset + length,
});

/** An object or an array. */
interface Container {
  list: List;
  parent?: Container;
  entries: Member[];
  /** A key can be repeated, and then the last counts. */
  properties: Map<string, Member[]>;
}

type Step = ValuePath[number] | undefined;

const memberAt = ({ entries, properties }: Container, step: Step): Member | undefined =>
  typeof step === "string" ? properties.get(step)?.at(-1) : entries[step ?? -1];

function isInline(container: Container | undefined): boolean {
  if (!container) return false;
  return isEmptyList(container.list) ? isInline(container.parent) : indentOfMembers(container.list) === undefined;
}

class JsonEditor implements TextEditor {
  private readonly pieces: Pieces;
  private readonly root: Member;
  /** A value is cut up only once an edit reaches inside it. */
  private readonly containers = new Map<Member, Container>();

  constructor(
    text: string,
    private readonly spell: (json: string) => string,
  ) {
    this.pieces = new Pieces(text);
    this.root = cutOut(this.pieces.cutter(this.pieces.first), rangeOf(rootOf(text)));
  }

  text(): string {
    return this.pieces.text();
  }

  set(key: ValuePath, value: unknown, before?: string): void {
    const parent = this.containerAt(key.slice(0, -1));
    const member = memberAt(parent, key.at(-1));
    if (member) {
      const text = this.written(value, isInline(parent) ? undefined : this.pieces.indentOf(member.value));
      this.hoistComments(member, member.value);
      this.pieces.replaceValue(member, text);
      this.containers.delete(member);
      return;
    }
    const name = `${key.at(-1)}`;
    const added = this.add(parent, memberAt(parent, before), (indent) => ({
      key: this.spell(`${JSON.stringify(name)}: `),
      value: this.written(value, indent),
    }));
    parent.properties.set(name, [added]);
  }

  insert(key: ValuePath, index: number, value: unknown): void {
    const array = this.containerAt(key);
    const added = this.add(array, array.entries[index], (indent) => ({ value: this.written(value, indent) }));
    array.entries.splice(index, 0, added);
  }

  remove(path: ValuePath): void {
    const parent = this.containerAt(path.slice(0, -1));
    const step = path.at(-1) ?? "";
    const member = typeof step === "string" ? parent.properties.get(step)?.pop() : parent.entries.splice(step, 1)[0];
    if (!member) return;
    this.hoistComments(member, member.start);
    removeMember(this.pieces, parent.list, member);
  }

  private add(container: Container, next: Member | undefined, write: (indent?: string) => MemberText): Member {
    const style = { unit: () => this.unit(), staysInline: isInline(container) };
    return insertMember(this.pieces, container.list, next, style, write);
  }

  private containerAt(path: ValuePath): Container {
    return path.reduce((parent, step) => {
      const member = memberAt(parent, step);
      if (!member) throw new SyntaxFault(`"${path.join(".")}" has gone`);
      return this.containerOf(member, parent);
    }, this.containerOf(this.root));
  }

  private containerOf(owner: Member, parent?: Container): Container {
    const known = this.containers.get(owner);
    if (known) return known;
    const nodes = parseTree(owner.value.value, [], { allowTrailingComma: true })?.children;
    if (!nodes) throw new SyntaxFault("a map or a list has gone");
    const { list, members } = cutUp(this.pieces, owner, nodes.map(rangeOf));
    const container: Container = { list, parent, entries: [], properties: new Map() };
    for (const [index, member] of members.entries()) {
      const name = member.start === member.value ? undefined : nodes[index]?.children?.[0]?.value;
      if (name === undefined) container.entries.push(member);
      else container.properties.set(name, [...(container.properties.get(name) ?? []), member]);
    }
    this.containers.set(owner, container);
    return container;
  }

  /** Copies a member's comments, from the piece `from` on, to just before it, since that part is about to go. */
  private hoistComments(member: Member, from: TextPiece): void {
    const { pieces } = this;
    const text = pieces.text(from, gapAfter(member));
    const comments = commentsIn(from === member.value ? text : `{${text}}`);
    if (comments.length === 0) return;
    const gap = gapBefore(member);
    pieces.write(gap, gap.value + commentLines(comments, pieces.newline, pieces.indentOf(member.start)));
  }

  /** The indent of the first indented line that starts with a key or a text. */
  private unit(): string {
    for (let piece: TextPiece | undefined = this.pieces.first; piece; piece = piece.next) {
      const unit = /(?<=[\n\r\u2028\u2029])[ \t]+(?=")/.exec(piece.value + piece.next?.value.charAt(0));
      if (unit) return unit[0];
    }
    return "  ";
  }

  private written(value: unknown, indent: string | undefined): string {
    const isFlat = indent === undefined || typeof value !== "object";
    return this.spell(
      isFlat
        ? JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma: string) => comma && ", ")
        : JSON.stringify(value, null, this.unit()).replaceAll("\n", this.pieces.newline + indent),
    );
  }
}

const splicerOf = (spell: (json: string) => string): Splicer => ({
  parse: (text) => getNodeValue(rootOf(text)),
  fresh: (values) => spell(`${JSON.stringify(values, null, 2)}\n`),
  comments: commentsIn,
  edit: (text) => new JsonEditor(text, spell),
});

export const json = splicerOf((text) => text);

// In JSON a slash can only be inside a string, where `\/` means the same.
export const escapedJson = splicerOf((text) => text.replace(/\/(?=[/*])|(?<=[/*])\//g, "\\/"));
