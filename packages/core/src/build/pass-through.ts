import { claimsOf } from "../adapter/claims.js";
import type { Adapter, Output } from "../adapter/contract.js";
import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { textOf } from "../manifest/source-file.js";
import type { Asset } from "../model/kinds.js";
import { isRecord } from "../util/collections.js";
import type { TargetOutput } from "./outputs.js";

function jsonObjectIn({ source, content }: Asset, report: Diagnostic[]): Record<string, unknown> {
  let cause = "it is not an object";
  try {
    const values: unknown = JSON.parse(textOf({ path: source, content }, report) ?? "{}");
    if (isRecord(values)) return values;
  } catch (error) {
    cause = (error as Error).message;
  }
  const remedy = "Mend it: the relay's hooks have to go into the same file.";
  report.push(manifestProblems.VALUE_INVALID({ file: source }, source, `must be a JSON object (${cause})`, remedy));
  return {};
}

/** Adds a target's pass-through files. Each replaces what was generated at its path, except the relay's hooks. */
export function withPassThrough(
  generated: TargetOutput[],
  files: Asset[],
  adapter: Adapter,
  report: Diagnostic[],
): TargetOutput[] {
  const byPath = new Map(files.map((file) => [`${adapter.layout.folder}/${file.path}`, file]));
  const kept = generated.filter(({ output }) => {
    const file = byPath.get(output.path);
    if (!file || output.surface === "relay") return true;
    report.push(buildProblems.OUTPUT_REPLACED({ file: file.source }, output.path));
    return false;
  });
  const copies = [...byPath].map(([path, file]): TargetOutput => {
    const relay = kept.find(({ output }) => output.path === path)?.output;
    const common = {
      path,
      surface: /settings(\.local)?\.json$/.test(path) ? "settings" : "other",
      from: [],
    } satisfies Partial<Output>;
    const output: Output =
      relay && "claims" in relay
        ? { ...common, format: relay.format, claims: claimsOf(jsonObjectIn(file, report)) }
        : { ...common, content: file.content, executable: file.executable };
    return { output, targets: [adapter.id], source: file.source };
  });
  return [...copies, ...kept];
}
