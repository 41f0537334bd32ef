import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { describe, RESOURCE_KINDS, type ResourceKind, schemas } from "../model/kinds.js";
import type { Resource, Selection } from "../selection/types.js";
import { getOwn } from "../util/collections.js";
import { type Adapter, labelOf, type Support } from "./contract.js";
import { type Demand, demandsOf, isBlank } from "./demands.js";

/** Keys that core acts on itself, or that only document. An adapter declares nothing for them. */
const CORE_KEYS: Record<ResourceKind | "all", string[]> = {
  all: ["name", "description", "targets", "except", "output", "imported-from"],
  agent: ["rules", "mcp", "assertions", "blueprint"],
  skill: ["artifacts"],
  command: [],
  rule: ["activation", "paths", "always-apply"],
  context: ["default", "path"],
  workflow: ["steps", "activation", "artifacts"],
  hooks: ["artifacts", "dialect", "events"],
  mcp: [],
  memory: [],
  settings: ["mcp-servers", "hooks"],
  policy: Object.keys(schemas.policy.shape),
};

/** For each kind, the keys whose support an adapter declares as `<kind>.<key>`. */
export const DECLARED_KEYS = Object.fromEntries(
  RESOURCE_KINDS.map((kind) => [
    kind,
    Object.keys(schemas[kind].shape).filter((key) => !CORE_KEYS.all.includes(key) && !CORE_KEYS[kind].includes(key)),
  ]),
) as Record<ResourceKind, string[]>;

const UNDECLARED = { level: "dropped", why: "Its adapter declares no support for it." } as const;

/** Core lays out contexts and rules for every adapter, and policies are not for the runtime. */
export const supportOf = (adapter: Adapter, feature: string): Support =>
  getOwn(adapter.supports, feature) ?? (["context", "rule", "policy"].includes(feature) ? "native" : UNDECLARED);

/** A level from a newer adapter that this version does not know counts as dropped. */
const isDropped = (support: Support) => support !== "native" && support.level !== "emulated";

/** Whether the adapter writes a kind or a `<kind>.<key>`, natively or by emulation. */
export const isSupported = (adapter: Adapter, feature: string): boolean => !isDropped(supportOf(adapter, feature));

const valueAt = (resource: Resource, key: string) => (resource as unknown as Record<string, unknown>)[key];

/** A block can be empty, or hold only servers and hooks, which are written as resources of their own. */
function hasContent(resource: Resource): boolean {
  if (resource.kind !== "settings" && resource.kind !== "hooks") return true;
  const asks = (key: string) => demandsOf(`${resource.kind}.${key}`, valueAt(resource, key)).length > 0;
  return DECLARED_KEYS[resource.kind].some(asks) || !isBlank(valueAt(resource, "events"));
}

function* notesOn(resource: Resource, adapter: Adapter): Generator<Diagnostic> {
  const { kind, origin, quiet } = resource;
  const runtime = labelOf(adapter);
  const ofKind = supportOf(adapter, kind);
  if (ofKind !== "native" && !quiet && hasContent(resource)) {
    const what = `The ${describe(resource)}`;
    yield isDropped(ofKind)
      ? buildProblems.KIND_UNSUPPORTED(origin.at(["name"]), what, runtime, ofKind.why, adapter.id)
      : buildProblems.EMULATED(origin.at(["name"]), what, runtime, ofKind.why);
  }
  for (const key of DECLARED_KEYS[kind].filter((each) => each in resource)) {
    const feature = `${kind}.${key}`;
    const support = isDropped(ofKind) ? ofKind : supportOf(adapter, feature);
    const demands = support === "native" ? [] : demandsOf(feature, valueAt(resource, key));
    if (support === "native" || demands.length === 0) continue;
    const factsOf = ({ below = [], words }: Partial<Demand>) => {
      const what = `"${key}" of the ${describe(resource)}${words ? ` (${words})` : ""}`;
      return [origin.at([key, ...below]), what, runtime, support.why] as const;
    };
    if (!isDropped(support)) {
      if (!quiet) yield buildProblems.EMULATED(...factsOf({}));
      continue;
    }
    // An agent or server that is not written at all has nothing to restrict.
    const canRestrict = kind === "settings" || !isDropped(ofKind);
    for (const demand of demands) {
      if (demand.restricts && canRestrict)
        yield { ...buildProblems.RESTRICTION_UNENFORCED(...factsOf(demand)), restriction: true };
      else if (!quiet && !isDropped(ofKind)) yield buildProblems.FIELD_UNSUPPORTED(...factsOf(demand));
    }
  }
}

export const resourcesIn = (selection: Selection): Resource[] => Object.values(selection).flatMap((held) => held ?? []);

/** A diagnostic, with the resource that it is about. */
export interface ResourceDiagnostic {
  diagnostic: Diagnostic;
  resource?: Resource;
}

/** What the adapter emulates or drops. */
export const checkSupport = (selection: Selection, adapter: Adapter): ResourceDiagnostic[] =>
  resourcesIn(selection).flatMap((resource) =>
    [...notesOn(resource, adapter)].map((diagnostic) => ({ diagnostic, resource })),
  );

/** The selection without the kinds that the adapter drops. */
export function keepSupported(selection: Selection, adapter: Adapter): Selection {
  const isKept = (resource?: Resource) => resource && isSupported(adapter, resource.kind);
  const kept = Object.entries(selection).map(([key, held]: [string, Resource[] | Resource | undefined]) => [
    key,
    Array.isArray(held) ? held.filter(isKept) : isKept(held) ? held : undefined,
  ]);
  return Object.fromEntries(kept);
}
