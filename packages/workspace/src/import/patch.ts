import { splitManifest } from "@xcaf/core/internal";
import { applyPatch, structuredPatch } from "diff";
import { type Document, parseDocument } from "yaml";
import { yamlComments } from "../text/comments.js";
import { missingFrom } from "../text/words.js";

/** An edit that cannot go into a source, with why. */
export class EditRefused extends Error {}

export const TOKEN = /(?<!\$)\$\{(var|env|[a-z]+\.[\w/-]+)\.[\w-]+\}/;
export const FROM_VARIABLE = "the edited part comes from a variable or a reference";

const TOP_LEVEL_KEY = /^[^\s#-][^:]*:/;

const withLf = (written: string) => written.replace(/^\ufeff/, "").replaceAll("\r\n", "\n");

/** Runs `change` on the text with LF line endings, and gives the result the file's own. */
function keepingStyle(written: string, change: (text: string) => string): string {
  const changed = change(withLf(written));
  return (
    (written.startsWith("\ufeff") ? "\ufeff" : "") +
    (written.includes("\r\n") ? changed.replaceAll("\n", "\r\n") : changed)
  );
}

/** The position, among a text's headers, of the one that holds `line`. */
function headerIndexAt(text: string, line: number): number {
  const offset = text.split("\n", line - 1).join("\n").length + 1;
  const index = splitManifest(text).headers.findLastIndex((span) => span.start <= offset);
  return Math.max(index, 0);
}

/** A line of `now` in the header that held `line` in `earlier`. The edits between them added or removed no header. */
export function lineAfterEdits(earlier: string, now: string, line: number): number {
  if (earlier === now) return line;
  const text = withLf(now);
  const { start = 0 } = splitManifest(text).headers[headerIndexAt(withLf(earlier), line)] ?? {};
  return start === 0 ? 1 : text.slice(0, start).split("\n").length + 1;
}

/** Changes the YAML of the header that holds `line`. */
export const changeHeader = (written: string, line: number, change: (yaml: string) => string): string =>
  keepingStyle(written, (text) => {
    const { start, end } = splitManifest(text).headers[headerIndexAt(text, line)] ?? { start: 0, end: 0 };
    const [, lead = "", yaml = "", trail = ""] = /^(\n*)([\s\S]*?)(\n*)$/.exec(text.slice(start, end)) ?? [];
    return text.slice(0, start) + (lead || (start > 0 ? "\n" : "")) + change(yaml) + (trail || "\n") + text.slice(end);
  });

/** A comment whose value has gone moves above the top-level key that it was under, or else to the end. */
function withLostComments(before: string, after: string): string {
  const [earlier, lines] = [before.split("\n"), after.split("\n")];
  for (const comment of missingFrom(yamlComments(before), yamlComments(after))) {
    const above = earlier.slice(0, earlier.findIndex((line) => line.includes(comment)) + 1);
    const key = TOP_LEVEL_KEY.exec(above.findLast((line) => TOP_LEVEL_KEY.test(line)) ?? "")?.[0];
    const index = key ? lines.findIndex((line) => line.startsWith(key)) : -1;
    lines.splice(index === -1 ? lines.length : index, 0, comment);
  }
  return lines.join("\n");
}

/** Edits the header that holds `line`. Its comments stay. */
export const editHeader = (written: string, line: number, edit: (document: Document) => void): string =>
  changeHeader(written, line, (yaml) => {
    const document = parseDocument(yaml);
    if (document.errors.length > 0) throw new EditRefused("its source has a variable inside brackets");
    edit(document);
    return withLostComments(yaml, document.toString({ lineWidth: 0, flowCollectionPadding: false }).trimEnd());
  });

/** Adds those of `comments` that the source lacks to the end of a header. */
export function addComments(written: string, line: number, comments: string[]): string {
  const added = comments.filter((comment) => !written.includes(comment)).map((comment) => `# ${comment}`);
  return added.length === 0
    ? written
    : changeHeader(written, line, (yaml) => [yaml, ...added].filter(Boolean).join("\n"));
}

export function bodyIn(written: string): string {
  const text = withLf(written);
  return text.slice(splitManifest(text).body?.start ?? text.length).trim();
}

/**
 * Carries an edit over to the source's body, line by line, so that its variables stay. `before` and `after` are the
 * rendered texts as a source would hold them.
 */
export const changeBody = (written: string, before: string, after: string): string =>
  keepingStyle(written, (text) => {
    const { body } = splitManifest(text);
    const [from, to] = [before, after].map((version) => version && `${version}\n`) as [string, string];
    if (!body) return `---\n${text.replace(/^---\n/, "").trimEnd()}\n---\n${to}`;
    const [, lead = "\n", rest = ""] = /^(\s*\n)?([\s\S]*)$/.exec(text.slice(body.start)) ?? [];
    const source = rest.trim() && `${rest.trim()}\n`;
    const patched = applyPatch(source, structuredPatch("", "", from, to, "", "", { context: 0 }));
    if (patched === false)
      throw new EditRefused(TOKEN.test(source) ? FROM_VARIABLE : "the edited lines are not in its source");
    return text.slice(0, body.start) + lead + patched;
  });
