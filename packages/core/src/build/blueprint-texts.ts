import { isCarried } from "@xcaf/relay/internal";
import type { TextSurface } from "../adapter/boundary.js";
import { keepSupported } from "../adapter/support.js";
import { textsOf } from "../layout/texts.js";
import { evaluatePolicies } from "../policy/evaluate.js";
import type { LedgerText } from "./ledger.js";
import { messageText, type Target } from "./target.js";

/** What a marker or `xcaf use` gives of one blueprint, for one target. */
export interface BlueprintText {
  name: string;
  texts: (LedgerText & { surface: TextSurface })[];
  /** The first error that would stop an apply of it, as far as its selection and its texts show one. */
  fault?: string;
}

/** It lays out and renders nothing, so that every apply can afford it for every blueprint. */
export function blueprintTextOf(
  target: Pick<Target, "adapter" | "resources" | "references" | "selectedBy">,
  name: string,
): BlueprintText {
  const { adapter, resources } = target;
  const { value: wanted, diagnostics } = target.selectedBy(name);
  const selection = keepSupported(wanted, adapter);
  const texts = textsOf(selection, adapter.layout)
    .map(({ id, surface, resource }) => ({
      id,
      surface,
      text: messageText(resource, target),
      sources: resource.origin.files,
    }))
    .filter(isCarried);
  const delivered = (selection.policies.length > 0 ? texts : []).map(({ id, surface, text, sources }) => {
    return { path: `the ${id}`, surface, text: () => text, source: sources[0] };
  });
  const report = [...diagnostics, ...evaluatePolicies(selection, delivered, resources.targetNames)];
  const fault = report.find(({ severity }) => severity === "error")?.message;
  return { name, texts: fault ? [] : texts, fault };
}
