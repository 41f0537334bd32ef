import { jsonSchemaOf } from "@xcaf/core";
import { KINDS, manifestProblems } from "@xcaf/core/internal";
import type { CommonFlags, Output } from "../terminal/output.js";

export function run(flags: CommonFlags, output: Output, [kind]: string[]): boolean {
  const schema = jsonSchemaOf(kind);
  if (!schema) return output.failure([manifestProblems.KIND_UNKNOWN(undefined, kind ?? "", KINDS)], flags);
  output.line(JSON.stringify(schema, null, 2));
  return true;
}
