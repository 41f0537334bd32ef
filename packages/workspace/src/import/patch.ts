import { canonical, escapeTokens, getOwn, isRecord, splitManifest, unique } from "@xcaf/core/internal";
import { applyPatch, structuredPatch } from "diff";
import { type Document, isCollection, isSeq, parseDocument } from "yaml";

/** An edit that cannot go into a source, with why. */
export class EditRefused extends Error {}

const TOKEN = /(?<!\$)\$\{(var|env|[a-z]+\.[\w/-]+)\.[\w-]+\}/;
const FROM_VARIABLE = "the edited part comes from a variable or a reference";

/** Runs `change` on the text with LF line endings, and gives the result the file's own. */
function keepingStyle(written: string, change: (text: string) => string): string {
  const changed = change(written.replace(/^\ufeff/, "").replaceAll("\r\n", "\n"));
  return (
    (written.startsWith("\ufeff") ? "\ufeff" : "") +
    (written.includes("\r\n") ? changed.replaceAll("\n", "\r\n") : changed)
  );
}

/** Edits the header that holds `line`. Its comments stay. */
export const editHeader = (written: string, line: number, edit: (document: Document) => void): string =>
  keepingStyle(written, (text) => {
    const offset = text.split("\n", line - 1).join("\n").length + 1;
    const { headers } = splitManifest(text);
    const { start, end } = headers.findLast((span) => span.start <= offset) ?? headers[0] ?? { start: 0, end: 0 };
    const [, lead = "", yaml = "", trail = ""] = /^(\n*)([\s\S]*?)(\n*)$/.exec(text.slice(start, end)) ?? [];
    const document = parseDocument(yaml);
    if (document.errors.length > 0) throw new EditRefused("its source has a variable inside brackets");
    edit(document);
    const edited = document.toString({ lineWidth: 0, flowCollectionPadding: false }).trimEnd();
    return text.slice(0, start) + lead + edited + (trail || "\n") + text.slice(end);
  });

/** Makes, at `path`, the change that leads from `before` to `after`, and leaves all else as it is written. */
export function changeValue(document: Document, path: string[], before: unknown, after: unknown): void {
  if (canonical(before) === canonical(after)) return;
  const node = document.getIn(path, true);
  if (isRecord(after) && (isCollection(node) || (node === undefined && before === undefined))) {
    const earlier = isRecord(before) ? before : {};
    for (const key of unique([...Object.keys(earlier), ...Object.keys(after)]))
      changeValue(document, [...path, key], getOwn(earlier, key), getOwn(after, key));
  } else if (
    isSeq(node) &&
    Array.isArray(before) &&
    Array.isArray(after) &&
    canonical(node.toJSON()) !== canonical(before)
  ) {
    const [had, has] = [before, after].map((list) => list.map(canonical)) as [string[], string[]];
    node.items = node.items.filter(
      (item) =>
        has.includes(canonical(JSON.parse(JSON.stringify(item)))) ||
        !had.includes(canonical(JSON.parse(JSON.stringify(item)))),
    );
    for (const item of after.filter((each) => !had.includes(canonical(each)))) node.add(document.createNode(item));
  } else if (TOKEN.test(JSON.stringify(node ?? "").replace(/\$\{env\./g, ""))) throw new EditRefused(FROM_VARIABLE);
  else if (after !== undefined)
    document.setIn(path, isRecord(after) || Array.isArray(after) ? document.createNode(after) : after);
  else if (node !== undefined) document.deleteIn(path);
}

export const hasBody = (written: string): boolean => {
  const text = written.replace(/^\ufeff/, "").replaceAll("\r\n", "\n");
  return text.slice(splitManifest(text).body?.start ?? text.length).trim() !== "";
};

/** Carries an edit of the rendered text over to the source's body, line by line, so that its variables stay. */
export const changeBody = (written: string, before: string, after: string): string =>
  keepingStyle(written, (text) => {
    const { body } = splitManifest(text);
    const [from, to] = [before, after].map((version) => `${escapeTokens(version)}\n`) as [string, string];
    if (!body) return `---\n${text.replace(/^---\n/, "").trimEnd()}\n---\n${to}`;
    const [, lead = "\n", source = ""] = /^(\s*\n)?([\s\S]*)$/.exec(text.slice(body.start)) ?? [];
    const patched = applyPatch(`${source.trim()}\n`, structuredPatch("", "", from, to, "", "", { context: 0 }));
    if (patched === false)
      throw new EditRefused(TOKEN.test(source) ? FROM_VARIABLE : "the edited lines are not in its source");
    return text.slice(0, body.start) + lead + patched;
  });
