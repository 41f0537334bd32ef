// Rewrites a text's references for the file that it is written to.
import { readFrontmatter } from "../manifest/frontmatter.js";
import { folderOf, relativePath, resolvePath } from "../util/paths.js";
import { type ProjectFiles, type Reference, resolveText } from "./resolve.js";
import { greedyImportsIn } from "./scan.js";

/** The file that a text is written to, and what its readers make of `@path`. */
export interface TextPlace {
  path: string;
  /** The imports that all of its readers expand. */
  expands: "all" | "plain" | "none";
  /** At least one reader expands imports. */
  hasExpandingReader: boolean;
  /** A reader takes any `@word` for an import. */
  hasGreedyReader: boolean;
}

/** One piece of a text that is written differently. */
export interface Rewrite {
  authored: string;
  written: string;
  /** The file whose text `written` holds. */
  inlined?: string;
}

export interface Wording {
  text: string;
  changes: Rewrite[];
}

type Edit = Rewrite & { start: number };
type Import = Reference & { to: string };

/** How many imports deep the runtimes follow. */
const MOST_HOPS = 4;

interface Rewording {
  place: TextPlace;
  files: ProjectFiles;
  /** The files that have been inlined. Each is inlined once, which also ends a circle. */
  seen: Set<string>;
  hops: number;
}

const isMarkdown = (path: string) => /\.(mdx?|mdc|markdown|txt)$|(^|\/)[^.]+$/i.test(path);

export function readImport(path: string, files: ProjectFiles) {
  const text = files.textOf(path);
  if (text === undefined) return undefined;
  const body = (isMarkdown(path) ? readFrontmatter(text).body : text).trim();
  const folder = folderOf(files.checkout.realPath(path));
  return { body, references: isMarkdown(path) ? resolveText(body, folder, true, files) : [] };
}

/** Whether a greedy runtime would find something in a text that is no import, or an import that it cannot follow. */
function wouldBeMangled(text: string, references: Reference[]): boolean {
  const followed = new Set(references.flatMap(({ start, isPlain, to }) => (isPlain && to ? start - 1 : [])));
  return greedyImportsIn(text).some((at) => !followed.has(at));
}

function mustInline({ to, isPlain }: Import, { place, files }: Rewording): boolean {
  if (place.expands === "none" || (place.expands === "plain" && (!isPlain || to.includes(" ")))) return true;
  const imported = place.hasGreedyReader ? readImport(to, files) : undefined;
  return imported !== undefined && wouldBeMangled(imported.body, imported.references);
}

function fenced(code: string): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}\n${code}\n${fence}`;
}

/** An imported file's text, between lines that name it. Undefined if it is there already, or cannot be had. */
function blockFor({ to }: Import, rewording: Rewording): string | undefined {
  const { seen, hops, files } = rewording;
  const imported = seen.has(to) || hops === MOST_HOPS ? undefined : readImport(to, files);
  if (!imported) return undefined;
  seen.add(to);
  const inner = { ...rewording, hops: hops + 1 };
  const text = isMarkdown(to) ? rewordText(imported.body, imported.references, inner).text : fenced(imported.body);
  return `The file \`${to}\` says:\n\n${text}\n\n(End of \`${to}\`.)`;
}

/** The path from the file at `path` to what a reference leads to, spelled as its kind needs. */
export function pathFrom(path: string, { kind, to = "", path: written }: Reference): string {
  const relative = relativePath(folderOf(path), to) + (written.endsWith("/") ? "/" : "");
  if (kind === "link") return relative.replace(/[ %#?]/g, encodeURIComponent);
  return relative.replace(/^(?![a-z.])/i, "./").replaceAll(" ", "\\ ");
}

function rebased(text: string, reference: Reference, { path }: TextPlace): Edit[] {
  const { kind, start, end, to } = reference;
  if (to === undefined || to === resolvePath(folderOf(path), reference.path) || /^[~/]/.test(to)) return [];
  // With the characters before it, the path can be found again in an edited text.
  const from = start - (kind === "link" ? 2 : 1);
  return [
    { start: from, authored: text.slice(from, end), written: text.slice(from, start) + pathFrom(path, reference) },
  ];
}

/** The edits that turn an import into text. `appended` takes a file whose import stands within a sentence. */
function inlined(text: string, reference: Import, rewording: Rewording, appended: Rewrite[]): Edit[] {
  const start = reference.start - 1;
  const authored = text.slice(start, reference.end);
  const isOwnLine = /^\n?\n?$/.test(text.charAt(start - 1) + text.charAt(reference.end));
  // The target gets the texts of an instructions file in its own way.
  const { place, files } = rewording;
  const isHeld = reference.leadsTo === "instructions" && (reference.to === place.path || files.knownAs(reference.to));
  if (isHeld && isOwnLine) return [{ start, authored, written: "" }];
  const block = reference.leadsTo === "file" ? blockFor(reference, rewording) : undefined;
  if (block && isOwnLine) return [{ start, authored, written: block, inlined: reference.to }];
  if (block) appended.push({ authored: "", written: `\n\n${block}`, inlined: reference.to });
  return [{ start, authored, written: `\`@${reference.to}\`` }];
}

function isInlined(reference: Reference, rewording: Rewording): reference is Import {
  const { place } = rewording;
  if (reference.kind === "link" || reference.leadsTo === "unknown" || reference.leadsTo === "personal") return false;
  if (reference.leadsTo === "file") return mustInline(reference, rewording);
  // An instructions file is never copied, so its import stays for any reader that can follow it.
  return reference.to === place.path || !place.hasExpandingReader;
}

/** A backslash before each `@` that is no import. It is Markdown's own escape, so it also reads as plain text. */
function escapes(text: string, references: Reference[]): Edit[] {
  const imports = new Set(references.flatMap(({ kind, to, start }) => (kind === "import" && to ? start - 1 : [])));
  return greedyImportsIn(text)
    .filter((start) => !imports.has(start))
    .map((start) => {
      const authored = /^@[\w./-]*/.exec(text.slice(start, start + 200))?.[0] ?? "@";
      return { start, authored, written: `\\${authored}` };
    });
}

function rewordText(text: string, references: Reference[], rewording: Rewording): Wording {
  const { place } = rewording;
  const appended: Rewrite[] = [];
  const edits = [
    ...references.flatMap((reference) =>
      isInlined(reference, rewording) ? inlined(text, reference, rewording, appended) : rebased(text, reference, place),
    ),
    ...(place.hasGreedyReader ? escapes(text, references) : []),
  ].sort((a, b) => a.start - b.start);
  if (edits.length === 0) return { text, changes: [] };
  let copiedTo = 0;
  const pieces = edits.map(({ start, authored, written }) => {
    const before = text.slice(copiedTo, start);
    copiedTo = start + authored.length;
    return before + written;
  });
  const reworded = [...pieces, text.slice(copiedTo), ...appended.map(({ written }) => written)].join("");
  return { text: reworded.trim(), changes: [...edits, ...appended] };
}

/** A text whose references lead, from `place`, to what they led to where it was written. */
export const reword = (text: string, references: Reference[], place: TextPlace, files: ProjectFiles): Wording =>
  rewordText(text, references, { place, files, seen: new Set(), hops: 0 });

/** Of a wording, only the files that were copied in. Together they stand for the `authored` text. */
export function importsOnly({ changes }: Wording, authored: string): Wording {
  const copies = changes
    .filter(({ inlined }) => inlined)
    .map(({ written, inlined }, index) =>
      index === 0
        ? { authored, written: written.trim(), inlined }
        : { authored: "", written: `\n\n${written.trim()}`, inlined },
    );
  return { text: copies.map(({ written }) => written).join(""), changes: copies };
}

/** Undoes a wording's changes in a text that may have been edited since. */
export function undoChanges(text: string, changes: Rewrite[]): string {
  const authored = new Map(changes.filter(({ written }) => written).map((change) => [change.written, change.authored]));
  const longestFirst = [...authored.keys()].sort((a, b) => b.length - a.length);
  const firstCharacters = new Set(longestFirst.map((written) => written[0]));
  let undone = "";
  for (let at = 0; at < text.length; ) {
    const fits = (written: string) =>
      text.startsWith(written, at) && !/\w\w/.test(written.slice(-1) + text.charAt(at + written.length));
    const written = firstCharacters.has(text[at]) ? longestFirst.find(fits) : undefined;
    undone += written === undefined ? text[at] : authored.get(written);
    at += written?.length ?? 1;
  }
  return undone;
}
