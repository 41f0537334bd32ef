import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { describe } from "../model/kinds.js";
import type { Resources } from "../project/resources.js";
import type { Selection } from "../selection/types.js";
import { unique } from "../util/collections.js";

const UNESCAPED_NAME = /(?<!\\)\$[\w-]*\w/g;

/** The names under `arguments`, which is a list or one text with spaces between them. */
const namesIn = (native: Record<string, unknown>): string[] =>
  [native.arguments].flat().flatMap((each) => (typeof each === "string" ? each.split(/\s+/) : []));

/** A prompt can name its arguments only under `native`, so the other targets leave each `$name` as text. */
export function* checkNamedArguments(
  { commands, skills }: Selection,
  { byKind }: Resources,
  runtime: string,
): Generator<Diagnostic> {
  for (const resource of [...commands, ...skills]) {
    const { kind, name, native, body, origin, quiet } = resource;
    if (quiet || namesIn(native).length > 0) continue;
    const declared = Object.values(byKind[kind].get(name)?.native ?? {}).flatMap(namesIn);
    if (declared.length === 0) continue;
    const inBody = new Set(body.match(UNESCAPED_NAME));
    const used = unique(declared).filter((argument) => inBody.has(`$${argument}`));
    if (used.length > 0)
      yield buildProblems.ARGUMENTS_NOT_CARRIED(origin.at(["native"]), describe(resource), used, runtime);
  }
}
