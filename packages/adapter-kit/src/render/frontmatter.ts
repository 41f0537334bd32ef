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

const ORDINARY = /^[A-Za-z](?:[ -"$-+\--9;-Z^-z|~]*[!"$-+\--9;-Z^-z|~])?$/;
const KEYWORD = /---|^(?:y|n|yes|no|on|off|true|false|null|e[-+]?\d+)$/i;

/** Text that no YAML parser reads as anything else, even in a list. Of ASCII, it lacks `#,:[]\\{}`. */
const isOrdinary = (value: unknown) => typeof value === "string" && ORDINARY.test(value) && !KEYWORD.test(value);

/** The same bytes as `yamlOf`, for the usual header, in a small part of the time. */
function ordinaryYamlOf(entries: [string, unknown][]): string | undefined {
  let yaml = "";
  for (const [key, value] of entries) {
    const isList = Array.isArray(value) && value.every(isOrdinary);
    // Outside a list, a comma means nothing.
    const isText = typeof value === "string" && isOrdinary(value.replaceAll(",", "."));
    if (!isOrdinary(key) || key.length > 100 || !(isList || isText || typeof value === "boolean")) return undefined;
    yaml += `${key}: ${isList ? `[${value.join(", ")}]` : value}\n`;
  }
  return yaml;
}

/** Markdown with a YAML header. With no keys the header is left out, unless the body would then look like one. */
export function markdown(header: Record<string, unknown>, body: string): string {
  const entries = Object.entries(header).filter(([, value]) => value !== undefined && value !== null);
  const text = body && `${body}\n`;
  if (entries.length === 0 && !body.startsWith("---")) return text;
  const yaml = ordinaryYamlOf(entries) ?? yamlOf(Object.fromEntries(entries));
  return `---\n${yaml}---\n${text && `\n${text}`}`;
}
