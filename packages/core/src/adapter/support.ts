import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { describe, RESOURCE_KINDS, type ResourceKind, schemas } from "../model/kinds.js";
import type { Resource, Selection } from "../selection/types.js";
import { getOwn } from "../util/collections.js";
import { type Adapter, labelOf, type Support } from "./contract.js";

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

const RESTRICTIONS = [
  ...["tools", "disallowed-tools", "readonly", "permission-mode", "disable-model-invocation"].map(
    (key) => `agent.${key}`,
  ),
  ...["permissions", "sandbox", "disable-skill-shell-execution"].map((key) => `settings.${key}`),
  "mcp.disabled-tools",
];

const UNDECLARED = { level: "dropped", why: "Its adapter declares no support for it." } as const;

/** Core lays out contexts and rules for every adapter, and policies are not for the runtime. */
export const supportOf = (adapter: Adapter, feature: string): Support =>
  getOwn(adapter.supports, feature) ?? (["context", "rule", "policy"].includes(feature) ? "native" : UNDECLARED);

/** A level from a newer adapter that this version does not know counts as dropped. */
const isDropped = (support: Support) => support !== "native" && support.level !== "emulated";

/** Whether the adapter writes a kind or a `<kind>.<key>`, natively or by emulation. */
export const isSupported = (adapter: Adapter, feature: string): boolean => !isDropped(supportOf(adapter, feature));

/** An empty list or map loses nothing when it is dropped, except `tools: []`, which means no tools. */
function asksForSomething(feature: string, value: unknown): boolean {
  if (value === undefined || (value === false && RESTRICTIONS.includes(feature))) return false;
  return feature === "agent.tools" || typeof value !== "object" || Object.keys(value ?? {}).length > 0;
}

function* notesOn(resource: Resource, adapter: Adapter): Generator<Diagnostic> {
  const { kind, origin, quiet } = resource;
  const runtime = labelOf(adapter);
  const ofKind = supportOf(adapter, kind);
  if (ofKind !== "native" && !quiet) {
    const what = `The ${describe(resource)}`;
    yield isDropped(ofKind)
      ? buildProblems.KIND_UNSUPPORTED(origin.at(["name"]), what, runtime, ofKind.why, adapter.id)
      : buildProblems.EMULATED(origin.at(["name"]), what, runtime, ofKind.why);
  }
  for (const key of DECLARED_KEYS[kind].filter((each) => each in resource)) {
    const feature = `${kind}.${key}`;
    const support = isDropped(ofKind) ? ofKind : supportOf(adapter, feature);
    if (support === "native" || !asksForSomething(feature, (resource as unknown as Record<string, unknown>)[key]))
      continue;
    const facts = [origin.at([key]), `"${key}" of the ${describe(resource)}`, runtime, support.why] as const;
    // An agent or server that is not written at all has nothing to restrict.
    const restricts = RESTRICTIONS.includes(feature) && (kind === "settings" || !isDropped(ofKind));
    if (isDropped(support) && restricts) yield buildProblems.RESTRICTION_UNENFORCED(...facts);
    else if (quiet || isDropped(ofKind)) continue;
    else yield isDropped(support) ? buildProblems.FIELD_UNSUPPORTED(...facts) : buildProblems.EMULATED(...facts);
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
