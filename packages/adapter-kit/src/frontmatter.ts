import { Document, isScalar, Scalar, visit } from "yaml";

// Some runtimes end the header at the first `---`, even in mid-line, and parsers differ on these characters.
const NEEDS_ESCAPE = /(?<=--)-|[\u007f-\u00a0\u2028\u2029\ufeff\ufffe\uffff]/g;
const NEEDS_QUOTES = /---|^<<$|^=$|[^\S ]|[\p{Cc}\p{Cs}\ufffe\uffff]/u;

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** YAML that parsers of both 1.1 and 1.2 read back as exactly `values`, with each text on one line. */
function yamlOf(values: Record<string, unknown>): string {
  const document = new Document(values, { compat: "yaml-1.1", aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === "string" && NEEDS_QUOTES.test(node.value)) node.type = Scalar.QUOTE_DOUBLE;
    },
    Seq(_, node) {
      node.flow = node.items.every(isScalar);
    },
  });
  return document
    .toString({ lineWidth: 0, doubleQuotedAsJSON: true, singleQuote: false, flowCollectionPadding: false })
    .replace(NEEDS_ESCAPE, escaped);
}

/** Markdown with a YAML header. With no keys the header is left out, unless the body would then look like one. */
export function markdown(header: Record<string, unknown>, body: string): string {
  const values = Object.fromEntries(
    Object.entries(header).filter(([, value]) => value !== undefined && value !== null),
  );
  const hasKeys = Object.keys(values).length > 0;
  const head = hasKeys || body.startsWith("---") ? `---\n${hasKeys ? yamlOf(values) : ""}---\n` : "";
  return [head, body && `${body}\n`].filter(Boolean).join("\n");
}
