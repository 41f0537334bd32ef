// Lays diagnostics out for a person to read.
import type { Diagnostic } from "@xcaf/core";
import { groupBy, isRestriction } from "@xcaf/core/internal";
import { isAboutOneRun } from "@xcaf/workspace/internal";
import { plural } from "./words.js";

export interface Line {
  text: string;
  style?: "red" | "yellow" | "cyan" | "dim" | "bold";
}

/**
 * `brief`: the warnings that are new, with one example for each code and target. `all`: each warning that is not
 * accepted. `verbose`: everything, and each with its remedy.
 */
export type Detail = "brief" | "all" | "verbose";

const SEVERITY_STYLES = { error: "red", warning: "yellow", info: "cyan" } as const;

/** Each of these asks for something of its own, and no other command shows it again. */
const NEVER_FOLDED = /^(SECRET_|FILE_KEPT$)/;

function headline({ severity, code, message, file, line, column, accepted }: Diagnostic): Line {
  const place = [file, line, column].filter((part) => part !== undefined).join(":");
  const text = `${place && `${place}: `}${severity} ${code}: ${message}`;
  return accepted ? { text: `${text} (accepted)`, style: "dim" } : { text, style: SEVERITY_STYLES[severity] };
}

function excerpt({ line, column, source }: Diagnostic): Line[] {
  if (!source?.trim() || !column) return [];
  const lead = source.slice(0, column - 1).replace(/[^\t]/g, " ");
  const pointer = column <= source.length + 1 ? [{ text: `  ${" ".repeat(`${line}`.length)} | ${lead}^` }] : [];
  return [{ text: `  ${line} | ${source}` }, ...pointer];
}

const aside = (text: string): Line => ({ text: `  ${text}`, style: "dim" });

const whole = (diagnostic: Diagnostic): Line[] => [
  headline(diagnostic),
  ...(diagnostic.severity === "error" ? excerpt(diagnostic) : []),
  ...(diagnostic.severity === "info" ? [] : [aside(diagnostic.remedy)]),
];

/** Each warning on a line, and each remedy once. */
const listed = (warnings: Diagnostic[]): Line[] =>
  [...groupBy(warnings, ({ remedy }) => remedy)].flatMap(([remedy, alike]) => [...alike.map(headline), aside(remedy)]);

const canFold = (warning: Diagnostic) =>
  !isRestriction(warning) && !isAboutOneRun(warning) && !NEVER_FOLDED.test(warning.code);

function group(name: string, warnings: [Diagnostic, ...Diagnostic[]], detail: Detail): Line[] {
  const [example, ...others] = warnings;
  if (others.length === 0) return whole(example);
  if (detail === "brief" && warnings.every(canFold))
    return [...whole(example), { text: `  and ${others.length} more ${name} (--verbose shows them)`, style: "yellow" }];
  return [{ text: `${name}, ${warnings.length} times:`, style: "bold" }, ...listed(warnings)];
}

/** Restrictions come last, next to the errors, where they are easiest to see. */
function grouped(warnings: Diagnostic[], detail: Detail): Line[] {
  const nameOf = ({ code, target }: Diagnostic) => (target ? `${code} for ${target}` : code);
  const ordered = [...warnings.filter((each) => !isRestriction(each)), ...warnings.filter(isRestriction)];
  return [...groupBy(ordered, nameOf)].flatMap(([name, alike]) => group(name, alike, detail));
}

/** The one line for what `brief` leaves out. What is accepted is worth no line by itself. */
function countOfRest(warnings: Diagnostic[]): Line[] {
  const seen = warnings.filter((warning) => warning.seen);
  const accepted = warnings.filter((warning) => warning.accepted).length;
  const restrictions = seen.filter(isRestriction).length;
  if (seen.length === 0) return [];
  const parts = [
    `${plural(seen.length, "warning")} as before`,
    restrictions > 0 && `with ${plural(restrictions, "unenforced restriction")}`,
    accepted > 0 && `and ${accepted} accepted`,
  ];
  return [{ text: `${parts.filter(Boolean).join(", ")}. \`xcaf validate\` or --verbose lists them.`, style: "dim" }];
}

export function layOut(diagnostics: Diagnostic[], detail: Detail): Line[] {
  const [notes = [], warnings = [], errors = []] = ["info", "warning", "error"].map((level) =>
    diagnostics.filter(({ severity }) => severity === level),
  );
  if (detail === "verbose") return [...notes, ...warnings, ...errors].flatMap(whole);
  const shown = warnings.filter(({ accepted, seen }) => !accepted && !(seen && detail === "brief"));
  const rest = detail === "brief" ? countOfRest(warnings) : [];
  return [...grouped(shown, detail), ...rest, ...errors.flatMap(whole)];
}
