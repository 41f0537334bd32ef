import * as z from "zod";
import { type Diagnostic, suggest } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { unwrap } from "../model/fields.js";
import type { KeyPath } from "../model/kinds.js";
import { getOwn } from "../util/collections.js";
import { limits } from "../util/limits.js";
import { conform } from "./conform.js";
import { type Document, locateKey } from "./document.js";

const TYPE_WORDS: Record<string, [noun: string, example: string]> = {
  string: ["text", '"some text"'],
  boolean: ["true or false", "true"],
  number: ["a whole number", "10"],
  int: ["a whole number", "10"],
  array: ["a list", "[a, b]"],
  object: ["a map", "{ key: value }"],
  record: ["a map", "{ key: value }"],
};

function schemaAt(root: z.core.$ZodType, path: KeyPath): z.core.$ZodType {
  return path.reduce((parent, step) => {
    if (parent instanceof z.ZodObject) return unwrap(parent.shape[step]);
    if (parent instanceof z.ZodArray) return parent.element;
    return parent instanceof z.ZodRecord ? parent.valueType : parent;
  }, root);
}

function reword(issue: z.core.$ZodIssue, root: z.ZodType, document: Document): Diagnostic[] {
  const path = issue.path as KeyPath;
  const key = String(path.findLast((step) => typeof step === "string"));
  const at = locateKey(document, path);
  if (issue.code === "unrecognized_keys") {
    const known = Object.keys((schemaAt(root, path) as z.ZodObject).shape);
    const unknown = issue.keys.slice(0, limits.reportedFaults);
    return unknown.map((name) =>
      manifestProblems.KEY_UNKNOWN(locateKey(document, [...path, name], "key"), name, known),
    );
  }
  if (issue.code === "invalid_value") {
    const choices = issue.values.map(String);
    if (issue.input === undefined) return [manifestProblems.KEY_MISSING(at, key, choices.join(" | "))];
    const remedy = suggest(String(issue.input), choices);
    return [manifestProblems.VALUE_INVALID(at, key, `cannot be ${JSON.stringify(issue.input)}`, remedy)];
  }
  if (issue.code === "invalid_type") {
    const [noun, example] = getOwn(TYPE_WORDS, issue.expected) ?? [issue.expected, "..."];
    if (issue.input === undefined) return [manifestProblems.KEY_MISSING(at, key, example)];
    const subject = typeof path.at(-1) === "number" ? "has an entry that must" : "must";
    const remedy = issue.expected === "string" ? "If it is meant as text, quote it." : `For example: ${example}.`;
    return [manifestProblems.VALUE_INVALID(at, key, `${subject} be ${noun}`, remedy)];
  }
  if (issue.code === "too_small" && issue.origin === "array") {
    return [manifestProblems.VALUE_INVALID(at, key, "is empty", "Add at least one entry.")];
  }
  return [manifestProblems.VALUE_INVALID(at, key, "is out of range", `${issue.message}.`)];
}

/** The header as `schema` types it, or undefined with every fault reported. */
export function validateHeader<T>(
  schema: z.ZodType<T>,
  header: Record<string, unknown>,
  document: Document,
  report: Diagnostic[],
): T | undefined {
  // A project has few manifests of each kind, so compiling a fast parser costs more than it saves.
  const result = schema.safeParse(conform(schema, header), { reportInput: true, jitless: true });
  for (const issue of result.error?.issues.slice(0, limits.reportedFaults) ?? []) {
    report.push(...reword(issue, schema, document));
  }
  return result.data;
}
