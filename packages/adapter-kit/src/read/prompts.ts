import type { Draft } from "@xcaf/core";
import {
  escapePlaceholders,
  isFilePath,
  type Matcher,
  OWN_DIALECT,
  ownMatchersOf,
  type Piece,
  type PlaceholderKind,
  type PromptSyntax,
  piecesOf,
  splitBy,
} from "../render/placeholders.js";
import { foreignPlaceholdersIn } from "../render/prompts.js";
import { translatePrompt } from "../render/translate-prompt.js";
import type { ReaderPart } from "./reading.js";

const literally = (text = "") => text.replace(/\W/g, "\\$&");

/** The runtime's escapes, which stand for plain text, and then its placeholders. */
function matchersOf(syntax: PromptSyntax, inShell: boolean): Matcher[] {
  const { before, after } = (inShell ? syntax.shellEscape : syntax.escape) ?? {};
  const escaped = new RegExp(`${literally(before)}(\\S)${literally(after)}`, "g");
  const forms = Object.entries(syntax.forms).flatMap(([name, { pattern, read }]) => {
    const kind = name as PlaceholderKind;
    return pattern ? [{ kind, pattern, read }] : ownMatchersOf(kind);
  });
  // People write `$ARGUMENTS` for a runtime that has no placeholders too, and the model takes the hint.
  const hinted = syntax.forms.arguments ? [] : ownMatchersOf("arguments");
  return [
    ...hinted,
    ...(before || (after && !inShell) ? [{ kind: "text" as const, pattern: escaped }] : []),
    ...forms.filter(({ kind }) => !inShell || (kind !== "shell" && kind !== "file")),
  ];
}

function spell({ kind, value }: Piece, syntax: PromptSyntax, next: Piece | undefined): string {
  switch (kind) {
    case "position":
      return value.length > 1 || /^(\w|[.,]\d)/.test(next?.written ?? "") ? `$ARGUMENTS[${value}]` : `$${value}`;
    case "shell": {
      const command = inOwnSyntax(value, syntax, true);
      return command.includes("`") ? `\`\`\`!\n${command}\n\`\`\`` : `!\`${command}\``;
    }
    case "file":
      return /\s/.test(value) ? `@"${value}"` : `@${isFilePath(value) ? "" : "./"}${value}`;
    case "variable":
      return `\${${value}}`;
    default:
      return "$ARGUMENTS";
  }
}

function inOwnSyntax(prompt: string, syntax: PromptSyntax, inShell = false): string {
  const pieces = splitBy(matchersOf(syntax, inShell), prompt);
  let [body, plainText] = ["", ""];
  for (const [index, piece] of pieces.entries()) {
    if (piece.kind === "text") plainText += piece.value;
    else {
      body += escapePlaceholders(plainText, inShell) + spell(piece, syntax, pieces[index + 1]);
      plainText = "";
    }
  }
  return body + escapePlaceholders(plainText, inShell);
}

/** Whether some runtime would take this body in another way than the language does. */
const needsDialect = (body: string) =>
  /\$\d|!`|[!@](\{|\$ARGUMENTS)/.test(body) ||
  foreignPlaceholdersIn(body).length > 0 ||
  piecesOf(body).some(({ kind, value, written }) => kind === "file" || (kind === "text" && value !== written));

const withBody = (draft: Draft, body: string, dialect: string | undefined): Draft => ({
  ...draft,
  body,
  fields: dialect ? { ...draft.fields, dialect } : draft.fields,
});

/**
 * A command in the language's syntax. One that would not come back the same stays in its runtime's, and says so in
 * `dialect`.
 */
function translatedDraft(draft: Draft, syntax?: PromptSyntax): Draft {
  const { body: prompt = "" } = draft;
  if (!syntax) return withBody(draft, prompt, needsDialect(prompt) ? OWN_DIALECT : undefined);
  const untranslated = syntax.alwaysArguments ? prompt.replaceAll(syntax.alwaysArguments, "$$ARGUMENTS") : prompt;
  const body = inOwnSyntax(prompt, syntax);
  if (syntax.untranslatable?.test(prompt) || translatePrompt(body, syntax).text !== prompt)
    return { ...withBody(draft, untranslated, syntax.id), untranslated };
  return {
    ...withBody(draft, body, body !== untranslated || needsDialect(body) ? OWN_DIALECT : undefined),
    untranslated,
  };
}

/** The commands that `part` reads, with their placeholders in the language's syntax. */
export const commands =
  (part: ReaderPart, syntax?: PromptSyntax): ReaderPart =>
  (reading) =>
    part(reading).map((draft) => translatedDraft(draft, syntax));
