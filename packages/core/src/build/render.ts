import {
  type Adapter,
  type Note,
  type Output,
  type Rendered,
  type RenderInput,
  SHARED_FORMATS,
} from "../adapter/contract.js";
import type { ResourceDiagnostic } from "../adapter/support.js";
import { buildProblems } from "../diagnostics/build.js";

function diagnosticsOf({
  resource,
  key = ["name"],
  restriction,
  code,
  message,
  remedy,
  ...note
}: Note): ResourceDiagnostic[] {
  // A severity from a newer adapter must not make its note invisible.
  const severity = note.severity === "error" || note.severity === "info" ? note.severity : "warning";
  if (resource?.quiet && !restriction && severity !== "error") return [];
  const at = resource?.origin.at(key);
  return [{ resource, diagnostic: { code, severity, message, remedy, ...at, ...(restriction && { restriction }) } }];
}

function isWellFormed(output: Output): boolean {
  if (typeof output.path !== "string" || !Array.isArray(output.from)) return false;
  if ("claims" in output) return output.claims.every(({ key, value }) => key.length > 0 && value !== undefined);
  return typeof output.content === "string" || output.content instanceof Uint8Array;
}

/** Throws for an output that this version cannot write. Leaving it out could drop a restriction in silence. */
function checkOutput(output: Output): void {
  if (!isWellFormed(output)) throw new Error("an output needs `path`, `from`, and `content` or `claims`");
  if ("claims" in output && output.claims.length > 0 && !SHARED_FORMATS.includes(output.format)) {
    throw new Error(`${output.path} has the format "${output.format}", which needs a newer xcaf`);
  }
}

/** Calls an adapter. Adapters are other people's code, so a failure in one is reported under its name. */
export function render(adapter: Adapter, input: RenderInput): Rendered & { diagnostics: ResourceDiagnostic[] } {
  try {
    const rendered = adapter.render(input);
    rendered.outputs.forEach(checkOutput);
    return {
      ...rendered,
      outputs: rendered.outputs.filter((output) => !("claims" in output) || output.claims.length > 0 || output.leftOut),
      diagnostics: (rendered.notes ?? []).flatMap(diagnosticsOf),
    };
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    return { outputs: [], diagnostics: [{ diagnostic: buildProblems.ADAPTER_FAILED(undefined, adapter.id, cause) }] };
  }
}
