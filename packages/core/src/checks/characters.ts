// Finds characters that a reviewer does not see, and a model or a shell does.

import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { bytesOf, type SourceFile } from "../manifest/source-file.js";
import { shownFile } from "../model/personal.js";
import { shownPath } from "../packs/pack.js";
import { definitionsOf, type Layer, overridesOf, type PackLayer } from "../project/layer.js";
import type { Project } from "../project/project.js";
import { groupBy, once, unique } from "../util/collections.js";
import { limits } from "../util/limits.js";

const HIDDEN_RUN = /(?:(?![\t\n\f\r])[\p{Default_Ignorable_Code_Point}\p{Cc}\u2028\u2029\ufff9-\ufffb])+/gu;
const BIDI = /\p{Bidi_Control}/u;

const inScripts = (scripts: string) =>
  `(?=[\\p{L}\\p{M}\\p{Nd}])[${scripts.replace(/(\w+)\s*/g, "\\p{Script_Extensions=$1}")}]`;
const RIGHT_TO_LEFT_SCRIPTS = "Arabic Hebrew Syriac Thaana Nko Adlam";
const INDIC_SCRIPTS = "Devanagari Bengali Gurmukhi Gujarati Oriya Tamil Telugu Kannada Malayalam Sinhala";
const UNSPACED_SCRIPTS = "Thai Lao Khmer Myanmar Tibetan";

/** A pattern for a run that has a letter of one of `scripts` on either side of it. */
const besideLetter = (run: string, scripts: string) => {
  // Latin's accents and digits belong to many scripts, and say nothing of the text's own.
  const letter = `(?!\\p{Script_Extensions=Latin})${inScripts(scripts)}`;
  return `(?<=${letter})${run}|${run}(?=${letter})`;
};

/** Each matches, from its start, the whole of a run that ordinary text needs. */
const NEEDED_RUNS = [
  // The choice between a symbol's text form and its emoji, and the joiner inside an emoji.
  String.raw`(?<=[\p{Emoji}\p{S}])[\ufe0e\ufe0f]`,
  String.raw`(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}])\ufe0f?\u200d(?=\p{Extended_Pictographic})`,
  // The flag of a region, such as Scotland.
  String.raw`(?<=\u{1f3f4})[\u{e0061}-\u{e007a}]{2}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{1,4}\u{e007f}`,
  // A variant of a Chinese character or a mathematical sign, and Mongolian's own selectors.
  String.raw`(?<=[\p{Script=Han}\p{Script=Myanmar}\p{Sm}])[\ufe00-\ufe0d\u{e0100}-\u{e01ef}]`,
  besideLetter(String.raw`[\u180b-\u180f]{1,2}`, "Mongolian"),
  // Joiners, and the space of no width that separates words.
  besideLetter(
    String.raw`[\u200c\u200d\u034f]{1,2}`,
    `${RIGHT_TO_LEFT_SCRIPTS} ${INDIC_SCRIPTS} ${UNSPACED_SCRIPTS} Mongolian`,
  ),
  besideLetter(String.raw`[\u200b\u2060]`, UNSPACED_SCRIPTS),
];

/** Unicode's tables are slow to compile, and most projects never need them. */
const patterns = once(() => ({
  needed: NEEDED_RUNS.map((source) => new RegExp(source, "uy")),
  rightToLeft: new RegExp(`(?=\\p{L})(?!\\p{Script_Extensions=Latin})${inScripts(RIGHT_TO_LEFT_SCRIPTS)}`, "u"),
}));

function isNeeded(line: string, start: number, run: string): boolean {
  return patterns().needed.some((pattern) => {
    pattern.lastIndex = start;
    return pattern.exec(line)?.[0] === run;
  });
}

const countIn = (line: string, pattern: RegExp) => line.match(pattern)?.length ?? 0;

/** Right-to-left text needs marks, and isolates and embeddings that close on their line. It needs no override. */
const mixesDirections = (line: string) =>
  patterns().rightToLeft.test(line) &&
  !/[\u202d\u202e]/.test(line) &&
  countIn(line, /[\u2066-\u2068]/g) === countIn(line, /\u2069/g) &&
  countIn(line, /[\u202a\u202b]/g) === countIn(line, /\u202c/g);

/** Enough for one isolate to close and another to open beside a mark. A longer run can carry a message. */
const MOST_MARKS_IN_A_ROW = 3;

/** The runs of one line that its text has no need of. */
function hiddenRunsIn(line: string) {
  const runs = [...line.matchAll(HIDDEN_RUN)].map(({ 0: run, index }) => ({ run, index }));
  const mayHaveMarks = runs.length > 0 && mixesDirections(line);
  return runs.filter(({ run, index }) => {
    const rest = mayHaveMarks && run.length <= MOST_MARKS_IN_A_ROW ? run.replace(/\p{Bidi_Control}+$/u, "") : run;
    return rest !== "" && !isNeeded(line, index, rest);
  });
}

const NAMED_CHARACTERS = 3;

function describeCharacters(runs: string[]): string {
  const characters = [...runs.join("")];
  const codes = unique(characters).map(
    (character) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`,
  );
  const named = codes.slice(0, NAMED_CHARACTERS).join(", ") + (codes.length > NAMED_CHARACTERS ? ", ..." : "");
  return characters.length === 1 ? named : `${characters.length} characters (${named})`;
}

/** One warning for a line's invisible characters and one for its bidirectional ones, each at the first of them. */
function checkText(file: string, text: string): Diagnostic[] {
  const found: Diagnostic[] = [];
  if (text.search(HIDDEN_RUN) === -1) return found;
  for (const [number, line] of text.split(/\r\n?|\n/).entries()) {
    const byCode = groupBy(hiddenRunsIn(line), ({ run }) =>
      BIDI.test(run) ? "BIDI_CHARACTER" : "INVISIBLE_CHARACTER",
    );
    for (const [code, runs] of byCode) {
      // The line is not quoted: it may hold a secret, and would carry these characters into the report.
      const at = { file, line: number + 1, column: runs[0].index + 1 };
      const report = manifestProblems[code as "BIDI_CHARACTER" | "INVISIBLE_CHARACTER"];
      found.push(report(at, describeCharacters(runs.map(({ run }) => run))));
    }
    if (found.length >= limits.reportedFaults) break;
  }
  return found;
}

/** Empty for a file that is not text, such as an image. A byte order mark at the start is left out. */
function textIfAny({ content }: SourceFile): string {
  const bytes = bytesOf(content);
  return bytes.includes(0) ? "" : new TextDecoder().decode(bytes);
}

const textsIn = (layer: Layer): [file: string, text: string][] => [
  ...[...definitionsOf(layer), ...overridesOf(layer)].map(({ document }): [string, string] => [
    document.file,
    document.source.text,
  ]),
  ...layer.files.map((file): [string, string] => [shownFile(layer.prefix, file.path), textIfAny(file)]),
];

/** Nobody on the team has typed a pack's text, so every build checks it. */
export const checkPackCharacters = (layer: PackLayer): Diagnostic[] =>
  [...new Map(textsIn(layer))].flatMap(([file, text]) => {
    const shown = shownPath(layer.pack, file);
    const found = checkText(shown, text);
    return shown === file ? found : found.map((each) => ({ ...each, line: undefined, column: undefined }));
  });

/** Checks the manifests, scripts, variables and other files of every layer but the packs, and `others`. */
export function checkCharacters({ layers }: Project, others: SourceFile[] = []): Diagnostic[] {
  const texts = new Map(layers.filter(({ pack }) => !pack).flatMap(textsIn));
  for (const file of others) texts.set(file.path, textIfAny(file));
  return [...texts].flatMap(([file, text]) => checkText(file, text));
}
