// Import gives no runtime more than it had. This says where that leaves one without another's guards.
import type { Diagnostic } from "@xcaf/core";
import { canonical, type Imported, type ImportItem } from "@xcaf/core/internal";
import { workspaceProblems } from "../diagnostics/problems.js";

/** The deny rules or guard hooks among an item's keys. */
function guardsIn({ kind, fields }: ImportItem): unknown {
  if (kind === "settings") return Object(fields.permissions).deny?.length ? Object(fields.permissions).deny : undefined;
  return kind === "hooks" ? Object(fields.events).PreToolUse : undefined;
}

/** `targets` are those that are listed plainly. */
export function unsharedGuards({ items, resources }: Imported, targets: string[]): Diagnostic[] {
  const guarding = items.filter(guardsIn);
  return resources.flatMap(({ kind, source, targets: own }) => {
    const [first] = guarding.filter((item) => item.kind === kind && own.includes(item.target));
    if (!first) return [];
    const hasSame = (id: string) =>
      guarding.some((item) => item.target === id && canonical(guardsIn(item)) === canonical(guardsIn(first)));
    const lacking = targets.filter((id) => !hasSame(id));
    const what = kind === "hooks" ? "guard hooks" : "deny rules";
    return lacking.length > 0 ? workspaceProblems.GUARDS_NOT_SHARED({ file: source }, what, first.path, lacking) : [];
  });
}
