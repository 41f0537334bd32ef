import { isCarried } from "@xcaf/relay/internal";
import type { TextSurface } from "../adapter/boundary.js";
import { keepSupported } from "../adapter/support.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { textsOf } from "../layout/texts.js";
import { evaluatePolicies } from "../policy/evaluate.js";
import type { Project } from "../project/project.js";
import type { LedgerText } from "./ledger.js";
import { messageText, selectFor, type Target } from "./target.js";

/** What a marker or `xcaf use` gives of one blueprint, for one target. */
export interface BlueprintText {
  name: string;
  texts: (LedgerText & { surface: TextSurface })[];
  /** The first error that would stop an apply of it, as far as its selection and its texts show one. */
  fault?: string;
}

/** It lays out and renders nothing, so that every apply can afford it for every blueprint. */
export function blueprintTextOf(target: Target, project: Project, name: string): BlueprintText {
  const { adapter, resources } = target;
  const report: Diagnostic[] = [];
  const selection = keepSupported(selectFor(target, project, name, report), adapter);
  const texts = textsOf(selection, adapter.layout)
    .map(({ id, surface, resource }) => ({
      id,
      surface,
      text: messageText(resource, target),
      sources: resource.origin.files,
    }))
    .filter(isCarried);
  const delivered = texts.map(({ id, surface, text, sources }) => {
    return { path: `the ${id}`, surface, text: () => text, source: sources[0] };
  });
  report.push(...evaluatePolicies(selection, delivered, resources.targetNames));
  const fault = report.find(({ severity }) => severity === "error")?.message;
  return { name, texts: fault ? [] : texts, fault };
}
