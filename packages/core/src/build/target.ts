import { type Adapter, type Load, labelOf } from "../adapter/contract.js";
import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { loadMatcherOf } from "../layout/loads.js";
import { joinTexts, type Text, textsOf, withScope } from "../layout/texts.js";
import { textIn } from "../manifest/untyped.js";
import { describe } from "../model/kinds.js";
import type { Project } from "../project/project.js";
import type { Resources } from "../project/resources.js";
import type { References } from "../references/references.js";
import { resolveBlueprint } from "../selection/blueprint.js";
import { selectorFor } from "../selection/select.js";
import type { Agent, Context, Rule, Selection } from "../selection/types.js";
import { lowerWorkflows } from "../selection/workflow.js";
import { memoize, once, unique, uniqueBy } from "../util/collections.js";
import { expandValues } from "../variables/expand.js";
import { checkNamedArguments } from "./named-arguments.js";
import { withoutRivals } from "./rivals.js";
import { checkSignIn } from "./sign-in.js";
import { hasScopes, relayChars } from "./switching.js";

/** A result that several builds use, with the faults that each of them has to report. */
interface Reported<T> {
  value: T;
  diagnostics: readonly Diagnostic[];
}

/** One target, with the project's resources as it sees them. It works out each answer once, for all its builds. */
export interface Target {
  adapter: Adapter;
  resources: Resources;
  references: References;
  /** How the runtime reads a path, whatever links the project has. */
  loadByName(path: string): Load | undefined;
  selectedBy(blueprint: string | undefined): Reported<Selection>;
  modelAliases(): Reported<Record<string, string>>;
  /** The length of the longest message that the relay could have to send, under any blueprint. */
  largestMessage(): number;
}

function reported<T>(work: (report: Diagnostic[]) => T): Reported<T> {
  const diagnostics: Diagnostic[] = [];
  return { value: work(diagnostics), diagnostics };
}

export function targetOf(project: Project, adapter: Adapter, resources: Resources, references: References): Target {
  const select = selectorFor(resources);
  const selectedBy = memoize((blueprint: string | undefined) =>
    reported((report) => {
      const selected = select(blueprint ? resolveBlueprint(project, blueprint) : undefined, report);
      const chosen = { ...selected, contexts: withoutRivals(target, selected.contexts, report) };
      return adapter.supports.workflow === "native" ? chosen : lowerWorkflows(chosen, report);
    }),
  );
  const target: Target = {
    adapter,
    resources,
    references,
    loadByName: loadMatcherOf(adapter.layout),
    selectedBy,
    modelAliases: once(() => reported((report) => modelAliasesOf(resources, report))),
    largestMessage: once(() => largestMessageOf(target, project)),
  };
  return target;
}

export const asMessages = (texts: Text[], references: References): Text[] =>
  texts.map((text) => {
    const resource = references.inMessage(text.resource);
    return resource === text.resource ? text : { ...text, resource };
  });

function largestMessageOf({ adapter, references, selectedBy }: Target, { manifest, blueprints }: Project): number {
  const textsUnder = (name?: string) => textsOf(selectedBy(name).value, adapter.layout);
  const baseline = textsUnder(manifest["default-blueprint"]);
  const inBaseline = hasScopes(adapter) ? new Set(baseline.map(({ id }) => id)) : undefined;
  return [baseline, ...[...blueprints.keys()].map(textsUnder)]
    .map((texts) => relayChars(adapter, asMessages(texts, references), inBaseline))
    .reduce((a, b) => Math.max(a, b), 0);
}

/** A context or rule as it reads outside any file: in the relay's message, or in an agent's prompt. */
export const messageText = (text: Context | Rule, { references }: Pick<Target, "references">): string =>
  withScope(references.inMessage(text));

/** An agent with `blueprint:` holds that blueprint's text, and the rules that it names, in its own definition. */
function withOwnBlueprint(agent: Agent, selectedRules: () => Map<string, Rule>, target: Target): Agent {
  if (!agent.blueprint) return agent;
  const { contexts, rules } = target.selectedBy(agent.blueprint).value;
  const named = (agent.rules ?? []).toSorted().flatMap((name) => selectedRules().get(name) ?? []);
  const carried = uniqueBy([...contexts, ...rules, ...named], describe);
  const files = unique([agent, ...carried].flatMap(({ origin }) => origin.files));
  return {
    ...agent,
    body: joinTexts([agent.body, ...carried.map((text) => messageText(text, target))]),
    origin: { ...agent.origin, files },
  };
}

/** The blueprint's resources for this target, including those that its adapter will drop. */
export function selectionOf(target: Target, blueprint: string | undefined, report: Diagnostic[]): Selection {
  const { adapter } = target;
  const { value: selection, diagnostics } = target.selectedBy(blueprint);
  for (const found of diagnostics) report.push(found);
  for (const { name, activation, origin, quiet } of selection.rules) {
    if (quiet || activation === "always" || activation === "path-glob" || adapter.layout.places[0]["on-demand-rule"])
      continue;
    report.push(
      buildProblems.RULE_ACTIVATION_UNSUPPORTED(origin.at(["activation"]), name, activation, labelOf(adapter)),
    );
  }
  report.push(...checkSignIn(selection.mcp, target.resources, labelOf(adapter)));
  report.push(...checkNamedArguments(selection, target.resources, labelOf(adapter)));
  const rules = once(() => new Map(selection.rules.map((rule) => [rule.name, rule])));
  const agents = selection.agents.map((agent) => withOwnBlueprint(agent, rules, target));
  return { ...selection, agents };
}

const MODEL_ALIAS = "model-tier-";

/** The values of the `model-tier-<alias>` variables, which may hold variables of their own. */
function modelAliasesOf({ bindings }: Resources, report: Diagnostic[]): Record<string, string> {
  const names = [...bindings.variables.keys()].filter((name) => name.startsWith(MODEL_ALIAS));
  const tokens = Object.fromEntries(names.map((name) => [name.slice(MODEL_ALIAS.length), `\${var.${name}}`]));
  const expanded = expandValues(tokens, { file: "xcaf/project.vars" }, bindings, report);
  const models = Object.entries(expanded ?? {}).map(([alias, model]) => [alias, textIn(model)]);
  return Object.fromEntries(models.filter(([, model]) => model));
}
