export interface Span {
  start: number;
  end: number;
}

// Not `^`, `$` and `.`, for which U+2028 ends a line too.
const SEPARATOR = /(?<![^\n])---(?:[ \t]+#[^\n]*|[ \t]*)(?![^\n])/g;

/** A line that is neither blank nor a comment. */
export const CONTENT_LINE = /(?<![^\n])[^\S\n]*[^\s#][^\n]*/;

/** A body may hold `key: value` lines too, so a second document has to open like a manifest. */
function opensLikeManifest(text: string): boolean {
  const firstLine = CONTENT_LINE.exec(text)?.[0] ?? "";
  if (/^kind:[ \t]/.test(firstLine)) return true;
  return /^[a-z-]+:(\s|$)/.test(firstLine) && /^version:[ \t]/m.test(text) && /^(kind|name):[ \t]/m.test(text);
}

/** Finds a file's YAML headers and, in the frontmatter form, its body. */
export function splitManifest(text: string): { headers: Span[]; body?: Span } {
  const parts: Span[] = [];
  let start = 0;
  for (const separator of text.matchAll(SEPARATOR)) {
    parts.push({ start, end: separator.index });
    start = separator.index + separator[0].length;
  }
  parts.push({ start, end: text.length });

  const textIn = (span: Span) => text.slice(span.start, span.end);
  const hasContent = (span: Span) => CONTENT_LINE.test(textIn(span));
  const [before, header, after] = parts;
  if (before && header && after && !hasContent(before) && !opensLikeManifest(textIn(after))) {
    return { headers: [header], body: { start: after.start, end: text.length } };
  }
  const headers = parts.filter(hasContent);
  return { headers: headers.length > 0 ? headers : [{ start: 0, end: text.length }] };
}
