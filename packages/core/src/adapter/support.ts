import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { describe, RESOURCE_KINDS, type ResourceKind, schemas } from "../model/kinds.js";
import type { Resource, Selection } from "../selection/types.js";
import { getOwn, memoize } from "../util/collections.js";
import { type Adapter, labelOf, type Support } from "./contract.js";
import { type Demand, demandsOf, hasGuards, isBlank } from "./demands.js";

/** Keys that core acts on itself, or that only document. An adapter declares nothing for them. */
const CORE_KEYS: Record<ResourceKind | "all", string[]> = {
  all: ["name", "description", "targets", "except", "output", "imported-from"],
  agent: ["rules", "mcp", "assertions", "blueprint"],
  skill: ["artifacts"],
  command: ["dialect"],
  rule: ["activation", "paths", "always-apply"],
  context: ["default", "path"],
  workflow: ["steps", "activation", "artifacts"],
  hooks: ["artifacts", "dialect", "events"],
  mcp: ["dialect"],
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

const UNDECLARED = { level: "dropped", why: "xcaf knows no equivalent there." } as const;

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

function noteOnKind(resource: Resource, adapter: Adapter): Diagnostic | undefined {
  const support = supportOf(adapter, resource.kind);
  if (support === "native" || resource.quiet || !hasContent(resource)) return undefined;
  const facts = [resource.origin.at(["name"]), `The ${describe(resource)}`, labelOf(adapter), support.why] as const;
  const losesGuards = resource.kind === "hooks" && hasGuards(resource.events);
  return isDropped(support)
    ? { ...buildProblems.KIND_UNSUPPORTED(...facts, adapter.id), ...(losesGuards && { restriction: true }) }
    : buildProblems.EMULATED(...facts);
}

/** A key of a kind that is not written fares as the kind does. */
const supportOfKey = (adapter: Adapter, kind: string, key: string) =>
  supportOf(adapter, isSupported(adapter, kind) ? `${kind}.${key}` : kind);

function* notesOnKey(resource: Resource, key: string, adapter: Adapter): Generator<Diagnostic> {
  const { kind, origin, quiet } = resource;
  const feature = `${kind}.${key}`;
  const isWritten = isSupported(adapter, kind);
  const support = supportOfKey(adapter, kind, key);
  if (support === "native") return;
  const demands = demandsOf(feature, valueAt(resource, key));
  const factsOf = ({ below = [], words }: Partial<Demand>) => {
    const what = `"${key}" of the ${describe(resource)}${words ? ` (${words})` : ""}`;
    return [origin.at([key, ...below]), what, labelOf(adapter), support.why] as const;
  };
  if (!isDropped(support)) {
    if (demands.length > 0 && !quiet) yield buildProblems.EMULATED(...factsOf({}));
    return;
  }
  for (const demand of demands) {
    // An agent or server that is not written at all has nothing to restrict.
    if (demand.restricts && (isWritten || kind === "settings"))
      yield { ...buildProblems.RESTRICTION_UNENFORCED(...factsOf(demand)), restriction: true };
    else if (isWritten && !quiet) yield buildProblems.FIELD_UNSUPPORTED(...factsOf(demand));
  }
}

export const resourcesIn = (selection: Selection): Resource[] => Object.values(selection).flatMap((held) => held ?? []);

/** A diagnostic, with the resource that it is about. */
export interface ResourceDiagnostic {
  diagnostic: Diagnostic;
  resource?: Resource;
}

/** What the adapter emulates or drops. */
export function checkSupport(selection: Selection, adapter: Adapter): ResourceDiagnostic[] {
  const keysToCheck = memoize((kind: ResourceKind) =>
    DECLARED_KEYS[kind].filter((key) => supportOfKey(adapter, kind, key) !== "native"),
  );
  const found: ResourceDiagnostic[] = [];
  for (const resource of resourcesIn(selection)) {
    const note = (diagnostic: Diagnostic) => found.push({ diagnostic, resource });
    const onKind = noteOnKind(resource, adapter);
    if (onKind) note(onKind);
    for (const key of keysToCheck(resource.kind))
      if (key in resource) [...notesOnKey(resource, key, adapter)].forEach(note);
  }
  return found;
}

/** The selection without the kinds that the adapter drops. Its lists are new ones. */
export function keepSupported(selection: Selection, adapter: Adapter): Selection {
  const isKept = (resource?: Resource) => resource && isSupported(adapter, resource.kind);
  const kept = Object.entries(selection).map(([key, held]: [string, Resource[] | Resource | undefined]) => [
    key,
    Array.isArray(held) ? (isKept(held[0]) ? [...held] : []) : isKept(held) ? held : undefined,
  ]);
  return Object.fromEntries(kept);
}
