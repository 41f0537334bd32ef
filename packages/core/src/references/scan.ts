// Finds the relative links and `@path` imports in a Markdown text.

/** A link or an import, as it is written. */
export interface WrittenReference {
  kind: "link" | "import";
  /** Where its path stands in the text. An import's `@` comes just before. */
  start: number;
  end: number;
  /** Without escapes, and without a `#fragment`. */
  path: string;
  /** An import that every runtime with imports understands: a file name with an extension, between spaces. */
  isPlain?: boolean;
}

const FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?=[^`]*$)|~{3,})/;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;
const CODE_SPAN_OR_COMMENT = /(?<!`)(`{1,8})(?!`)(?:(?!\n\n)[\s\S]){1,2000}?(?<!`)\1(?!`)|<!--(?:(?!<!--)[\s\S])*?-->/g;

const blank = (text: string) => text.replace(/[^\n]/g, "\0");

/** The text with its code and comments blanked out, since a path in those is an example. Offsets stay the same. */
function proseOf(text: string): string {
  let fence = "";
  let isInList = false;
  let mayStartCode = true;
  const lines = text.split("\n").map((line) => {
    const marker = FENCE.exec(line)?.[1] ?? "";
    if (fence || marker) {
      fence = fence ? (marker.startsWith(fence) && line.trimEnd().endsWith(marker) ? "" : fence) : marker;
      return blank(line);
    }
    const isIndented = /^( {4}|\t)/.test(line);
    if (isIndented && mayStartCode && !isInList) return blank(line);
    if (line.trim()) isInList = LIST_ITEM.test(line) || (isInList && /^\s/.test(line));
    mayStartCode = !line.trim();
    return line;
  });
  return lines.join("\n").replace(CODE_SPAN_OR_COMMENT, blank);
}

/** `[text](path)`, `[text](<a path>)` and `[name]: path`. */
const LINK = /(\]\(<)([^>\n#?\0]+)|(\]\(|^ {0,3}\[[^\]^\n]{1,200}\]: +)((?:[^\s()#?<\0]|\([^\s()]*\))+)/gm;
/** An address, an absolute path, or a pattern with a placeholder in it. */
const NOT_RELATIVE = /^([a-z][\w+.-]*:|[/~])|[{}$*|\\]/i;
const IMPORT = /(?<=^|\s|\*\*)@((?:\\ |[^\s\\\0#*])+)/g;
const TRAILING_PUNCTUATION = /[.,;:!?)\]'"]{1,8}$/;

function decoded(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}

function linksIn(prose: string): WrittenReference[] {
  return [...prose.matchAll(LINK)].flatMap((match) => {
    const [opening = "", written = ""] = match[1] ? [match[1], match[2]] : [match[3], match[4]];
    const start = match.index + opening.length;
    const link = { kind: "link", start, end: start + written.length, path: decoded(written) } as const;
    return NOT_RELATIVE.test(written) ? [] : [link];
  });
}

function importsIn(prose: string): WrittenReference[] {
  return [...prose.matchAll(IMPORT)].flatMap(({ index, 1: word = "" }) => {
    const written = word.replace(TRAILING_PUNCTUATION, "");
    const [start, end] = [index + 1, index + 1 + written.length];
    const standsAlone = !/\S/.test(prose.charAt(index - 1) + prose.charAt(end));
    const isPlain = standsAlone && /^[a-z.][^\s]*\.\w+$/i.test(written);
    return written ? [{ kind: "import", start, end, path: written.replaceAll("\\ ", " "), isPlain } as const] : [];
  });
}

/** In the text's order. Any `@word` counts: only the files can tell an import from the name of a user or package. */
export function referencesIn(text: string, withImports: boolean): WrittenReference[] {
  const mayImport = withImports && text.includes("@");
  if (!mayImport && !/\][(:]/.test(text)) return [];
  const prose = proseOf(text);
  return [...linksIn(prose), ...(mayImport ? importsIn(prose) : [])].sort((a, b) => a.start - b.start);
}

/** Where each `@` stands that a greedy runtime takes for an import. It knows of no code but that between backticks. */
export const greedyImportsIn = (text: string): number[] =>
  text.includes("@")
    ? [...text.replace(/(`{1,8})[\s\S]*?\1/g, blank).matchAll(/(?<=^|\s)@[a-z./]/gi)].map(({ index }) => index)
    : [];
