import { type Diagnostic, locate } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { type SourceFile, textOf } from "../manifest/source-file.js";
import { CONTENT_LINE } from "../manifest/split.js";
import { isYamlMap, plainValue, textIn, type Untyped, untyped } from "../manifest/untyped.js";
import { parseYaml } from "../manifest/yaml.js";
import { limits } from "../util/limits.js";

/** Each value is a string or an `Untyped`, and may hold tokens of its own. */
export type Variables = ReadonlyMap<string, string | Untyped>;

const NUMBER_OR_BOOLEAN = /^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$/;

function withText(tree: unknown): string | Untyped {
  if (Array.isArray(tree)) {
    return untyped(`[${tree.map((item) => textIn(item) ?? JSON.stringify(plainValue(item))).join(", ")}]`, tree);
  }
  return isYamlMap(tree) ? untyped(JSON.stringify(plainValue(tree)), tree) : (textIn(tree) ?? "");
}

/** An unquoted value is text even where YAML would refuse or restructure it, as with `*.ts` or `Note: this`. */
function bareValue(written: string): string | Untyped {
  const comment = written.search(/(^|\s)#/);
  const text = (comment === -1 ? written : written.slice(0, comment)).trim();
  if (NUMBER_OR_BOOLEAN.test(text)) return untyped(text, JSON.parse(text));
  return text.startsWith("${") ? untyped(text, text) : text;
}

export function parseVariables(file: SourceFile, report: Diagnostic[]): Variables {
  const variables = new Map<string, string | Untyped>();
  const text = textOf(file, report) ?? "";
  const faults: Diagnostic[] = [];
  for (const { 0: line, index } of text.matchAll(new RegExp(CONTENT_LINE, "g"))) {
    if (faults.length >= limits.reportedFaults) break;
    const at = (offset: number) => locate(file.path, text, index + offset);
    const equals = line.indexOf("=");
    const name = line.slice(0, equals).trim();
    const written = line.slice(equals + 1).trimStart();
    if (equals === -1) {
      faults.push(manifestProblems.VARS_SYNTAX(at(0), 'has no "="'));
    } else if (!/^[a-zA-Z][\w-]*$/.test(name)) {
      faults.push(
        manifestProblems.VARS_SYNTAX(at(0), "needs a name of letters, digits, - and _ that starts with a letter"),
      );
    } else if (/^["'[{]/.test(written)) {
      const yaml = parseYaml(written, (offset) => at(line.length - written.length + offset), faults);
      variables.set(name, withText(yaml?.tree));
    } else {
      variables.set(name, bareValue(written));
    }
  }
  report.push(...faults);
  return variables;
}
