// Decides whether a command's placeholders are translated, and says what a runtime will not fill in.
import type { Command, Note, Skill } from "@xcaf/core";
import { describe, unique } from "@xcaf/core/internal";
import { oneLine } from "./files.js";
import type { Rendering } from "./notes.js";
import {
  OWN_DIALECT,
  type Piece,
  type PlaceholderKind,
  type PromptSyntax,
  piecesOf,
  withoutCodeBlocks,
} from "./placeholders.js";
import { translatePrompt } from "./translate-prompt.js";

const EXAMPLES = 3;
const EXAMPLE_CHARS = 40;

const GIT_REVISION = /\w@\{[^}]{1,100}\}|@\{(?:u|upstream|push|-?\d+)\}/g;
/** Placeholders of other runtimes, which mean nothing in the language. */
const FOREIGN = /[!@]\{[^}\n]{0,100}\}?|\{\{args\}\}|\$\{input:[^}]{1,100}\}/g;
/** What is a placeholder to some runtime, and something else to another. */
const DISPUTED = /\$\d+|\$ARGUMENTS\[\d+\]|\$\{\w+\}|!`[^`\n]{0,100}`?|(?<!\S)\\?@[\w./$-]+|\\\$\w+|[!@]\$ARGUMENTS/g;

export const foreignPlaceholdersIn = (body: string): string[] => body.replace(GIT_REVISION, "").match(FOREIGN) ?? [];

function examplesOf(written: string[]): string {
  const all = unique(written).map(oneLine);
  const shown = all
    .slice(0, EXAMPLES)
    .map((each) => (each.length > EXAMPLE_CHARS ? `${each.slice(0, EXAMPLE_CHARS)}…` : each));
  return shown.join(", ") + (all.length > EXAMPLES ? ` and ${all.length - EXAMPLES} more` : "");
}

const OVERRIDE = "Say it in words, or give this target its own text in an override file.";

const NOTES = {
  lacking: (runtime: string, what: string, examples: string) => ({
    code: "PLACEHOLDER_UNSUPPORTED",
    message: `${runtime} has no known form for ${examples} in the ${what}, so it gets that as plain text.`,
    remedy: OVERRIDE,
  }),
  exposed: (runtime: string, what: string, examples: string) => ({
    code: "PLACEHOLDER_UNESCAPED",
    message: `${runtime} takes the plain text ${examples} in the ${what} for a file to add, and has no escape for it.`,
    remedy: "Put it in backticks.",
  }),
  untranslated: (runtime: string, what: string, examples: string) => ({
    code: "PLACEHOLDER_UNTRANSLATED",
    message: `The ${what} is not translated for ${runtime}, and runtimes differ on what ${examples} means.`,
    remedy: `Write it in Claude Code's syntax, with \`dialect: ${OWN_DIALECT}\`, or name the runtime whose syntax it has in \`dialect\`.`,
  }),
} satisfies Record<string, (...facts: string[]) => Partial<Note>>;

function note(rendering: Rendering, resource: Command | Skill, kind: keyof typeof NOTES, written: string[]): void {
  if (written.length === 0) return;
  const words = NOTES[kind](rendering.runtime, describe(resource), examplesOf(written));
  rendering.notes.push({ ...words, severity: "warning", resource });
}

/**
 * The first release imported each runtime's commands as they were, with no `dialect`. So a body that names none is
 * translated only if it holds something that no other runtime's syntax explains.
 */
function showsOwnSyntax(body: string, { forms, escape: escaping }: PromptSyntax): boolean {
  if (foreignPlaceholdersIn(body).length > 0) return false;
  // Where a runtime has no positions, a `$0` in a code block is more likely a shell script's.
  const pieces = piecesOf(forms.position ? body : withoutCodeBlocks(body));
  const runsItToo = (written: string) => forms.shell?.pattern && written.search(forms.shell.pattern) === 0;
  const isOwn = ({ kind, value, written }: Piece) =>
    kind === "shell" ? !runsItToo(written) : kind === "position" && (value === "0" || written.endsWith("]"));
  // Nobody who wrote for a runtime would have meant a git revision as one of its placeholders.
  const isMisread = (revision: string) => escaping !== undefined && revision.search(escaping.pattern) !== -1;
  return pieces.some(isOwn) || (body.match(GIT_REVISION) ?? []).some(isMisread);
}

const untranslatedPrompt = (body: string, { alwaysArguments }: PromptSyntax): string =>
  alwaysArguments ? body.replaceAll("$ARGUMENTS", alwaysArguments) : body;

/** What a runtime may take in another way than the body's author did, given its translation for that runtime. */
function disputedIn({ body, dialect }: Command, translated: string): string[] {
  const kept = new Set<string>(dialect ? [] : translated.match(DISPUTED));
  const changed = (body.match(DISPUTED) ?? []).filter((each) => !kept.has(each));
  return [...foreignPlaceholdersIn(body), ...changed];
}

/** A command's body for a runtime with this syntax. With none, the runtime's syntax is the language's. */
export function commandPrompt(rendering: Rendering, command: Command, syntax?: PromptSyntax): string {
  const { body, dialect } = command;
  // With one target and no `dialect`, the body may well be in that runtime's syntax.
  const isForOthersToo = dialect !== undefined || rendering.input.hasCompany;
  if (!syntax) {
    if (dialect !== OWN_DIALECT && isForOthersToo) note(rendering, command, "untranslated", disputedIn(command, body));
    return body;
  }
  const untranslated = untranslatedPrompt(body, syntax);
  if (dialect === syntax.id) return untranslated;

  const { text, lacking, exposed } = translatePrompt(body, syntax);
  if (dialect === OWN_DIALECT || (dialect === undefined && showsOwnSyntax(body, syntax))) {
    note(rendering, command, "lacking", lacking);
    note(rendering, command, "exposed", exposed);
    return text;
  }
  const isSurelyMeant = (written: string) => /^\$(ARGUMENTS|\{)/.test(written);
  note(rendering, command, "lacking", isForOthersToo && !dialect ? lacking : lacking.filter(isSurelyMeant));
  const disputed = disputedIn(command, text);
  // An escape that was left out changes the text, though it is no placeholder.
  const unescaped = disputed.length === 0 && text !== untranslated ? (body.match(DISPUTED) ?? []) : [];
  if (isForOthersToo) note(rendering, command, "untranslated", [...disputed, ...unescaped]);
  return untranslated;
}

/**
 * Notes the placeholders that a runtime leaves in a skill. A skill is never translated: several runtimes read one copy
 * of it, often through a link.
 */
export function checkSkillPlaceholders(rendering: Rendering, skill: Skill, filled: PlaceholderKind[]): void {
  const pieces = piecesOf(skill.body);
  // Otherwise a `$1` is more likely part of a shell script.
  const takesArguments = skill["argument-hint"] !== undefined || skill.body.includes("$ARGUMENTS");
  const isMeant = {
    position: takesArguments,
    file: rendering.input.hasCompany,
    arguments: true,
    shell: true,
    variable: true,
  };
  const lacking = pieces.filter(({ kind }) => kind !== "text" && isMeant[kind] && !filled.includes(kind));
  const examples = lacking.map(({ written }) => written);
  note(rendering, skill, "lacking", examples);
}
