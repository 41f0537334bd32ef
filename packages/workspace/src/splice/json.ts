import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import { insertMember, type List, removeMember } from "./list.js";
import {
  type Comment,
  commentLines,
  indentAt,
  newlineOf,
  type Splicer,
  SyntaxFault,
  splice,
  type ValuePath,
} from "./splicer.js";

const rangeOf = ({ offset, length }: Node) => ({ start: offset, end: offset + length });

function isInline(text: string, node: Node | undefined): boolean {
  const first = node?.type === "property" ? undefined : node?.children?.[0];
  if (!node || !first) return node !== undefined && isInline(text, node.parent);
  return !text.slice(node.offset, first.offset).includes("\n");
}

const listOf = (text: string, node: Node): List => ({
  ...rangeOf(node),
  members: (node.children ?? []).map(rangeOf),
  staysInline: isInline(text, node),
});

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

/** Of a repeated key, the last counts. */
const indexIn = (parent: Node, step: string | number | undefined): number =>
  typeof step === "number"
    ? step
    : (parent.children ?? []).findLastIndex(({ children }) => children?.[0]?.value === step);

function nodeAt(text: string, path: ValuePath): Node {
  return path.reduce((parent, step) => {
    const child = parent.children?.[indexIn(parent, step)];
    const node = child?.type === "property" ? child.children?.[1] : child;
    if (!node) throw new SyntaxFault(`"${path.join(".")}" has gone`);
    return node;
  }, rootOf(text));
}

function commentsIn(text: string): Comment[] {
  const comments: Comment[] = [];
  if (!/\/[/*]/.test(text)) return comments;
  visit(text, {
    onComment: (offset, length) => void comments.push({ text: text.slice(offset, offset + length), offset }),
  });
  return comments;
}

/** Copies the comments inside the value at `path` to just before its member, since that value is about to go. */
function withCommentsHoisted(text: string, path: ValuePath, part: "value" | "member"): string {
  const comments = commentsIn(text);
  if (comments.length === 0) return text;
  const value = nodeAt(text, path);
  const member = value.parent?.type === "property" ? value.parent : value;
  const { start, end } = rangeOf(part === "value" ? value : member);
  const lines = commentLines(comments, [start, end], newlineOf(text), indentAt(text, member.offset));
  return splice(text, member.offset, member.offset, lines);
}

const unitOf = (text: string) => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";

const written = (text: string, value: unknown, indent: string | undefined) =>
  indent === undefined
    ? JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma: string) => comma && ", ")
    : JSON.stringify(value, null, unitOf(text)).replaceAll("\n", newlineOf(text) + indent);

const splicerOf = (spell: (json: string) => string): Splicer => ({
  parse: (text) => getNodeValue(rootOf(text)),
  fresh: (values) => spell(`${JSON.stringify(values, null, 2)}\n`),

  comments: commentsIn,

  set(text, key, value, _after, before) {
    const parent = nodeAt(text, key.slice(0, -1));
    const name = key.at(-1);
    if (indexIn(parent, name) !== -1) {
      const hoisted = withCommentsHoisted(text, key, "value");
      const { start, end } = rangeOf(nodeAt(hoisted, key));
      const indent = isInline(text, parent) ? undefined : indentAt(hoisted, start);
      return splice(hoisted, start, end, spell(written(text, value, indent)));
    }
    const member = (indent?: string) => spell(`${JSON.stringify(name)}: ${written(text, value, indent)}`);
    return insertMember(text, listOf(text, parent), indexIn(parent, before), unitOf(text), member);
  },

  insert: (text, key, index, value) =>
    insertMember(text, listOf(text, nodeAt(text, key)), index, unitOf(text), (indent) =>
      spell(written(text, value, indent)),
    ),

  remove(original, path) {
    const text = withCommentsHoisted(original, path, "member");
    const parent = nodeAt(text, path.slice(0, -1));
    return removeMember(text, listOf(text, parent), indexIn(parent, path.at(-1)));
  },
});

export const json = splicerOf((text) => text);

// In JSON a slash can only be inside a string, where `\/` means the same.
export const escapedJson = splicerOf((text) => text.replace(/\/(?=[/*])|(?<=[/*])\//g, "\\/"));
