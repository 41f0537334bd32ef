import { type Adapter, labelOf } from "../adapter/contract.js";
import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { joinTexts, withScope } from "../layout/texts.js";
import { textIn } from "../manifest/untyped.js";
import { describe } from "../model/kinds.js";
import type { Project } from "../project/project.js";
import type { Resources } from "../project/resources.js";
import type { References } from "../references/references.js";
import { resolveBlueprint } from "../selection/blueprint.js";
import { select } from "../selection/select.js";
import type { Agent, Context, Rule, Selection } from "../selection/types.js";
import { lowerWorkflows } from "../selection/workflow.js";
import { unique, uniqueBy } from "../util/collections.js";
import { expandValues } from "../variables/expand.js";
import { checkNamedArguments } from "./named-arguments.js";
import { withoutRivals } from "./rivals.js";
import { checkSignIn } from "./sign-in.js";

/** One target, with the project's resources as it sees them. */
export interface Target {
  adapter: Adapter;
  resources: Resources;
  references: References;
}

export function selectFor(target: Target, project: Project, blueprint: string | undefined, report: Diagnostic[]) {
  const { adapter, resources } = target;
  const selected = select(resources, blueprint ? resolveBlueprint(project, blueprint) : undefined, report);
  const chosen = { ...selected, contexts: withoutRivals(target, selected.contexts, report) };
  return adapter.supports.workflow === "native" ? chosen : lowerWorkflows(chosen, report);
}

/** A context or rule as it reads outside any file: in the relay's message, or in an agent's prompt. */
export const messageText = (text: Context | Rule, { references }: Pick<Target, "references">): string =>
  withScope(references.inMessage(text));

/** An agent with `blueprint:` holds that blueprint's text, and the rules that it names, in its own definition. */
function withOwnBlueprint(agent: Agent, selection: Selection, target: Target, project: Project): Agent {
  if (!agent.blueprint) return agent;
  const { contexts, rules } = selectFor(target, project, agent.blueprint, []);
  const named = selection.rules.filter(({ name }) => agent.rules?.includes(name));
  const carried = uniqueBy([...contexts, ...rules, ...named], describe);
  const files = unique([agent, ...carried].flatMap(({ origin }) => origin.files));
  return {
    ...agent,
    body: joinTexts([agent.body, ...carried.map((text) => messageText(text, target))]),
    origin: { ...agent.origin, files },
  };
}

/** The blueprint's resources for this target, including those that its adapter will drop. */
export function selectionOf(
  target: Target,
  project: Project,
  blueprint: string | undefined,
  report: Diagnostic[],
): Selection {
  const { adapter } = target;
  const selection = selectFor(target, project, blueprint, report);
  for (const { name, activation, origin, quiet } of selection.rules) {
    if (quiet || activation === "always" || activation === "path-glob" || adapter.layout.places[0]["on-demand-rule"])
      continue;
    report.push(
      buildProblems.RULE_ACTIVATION_UNSUPPORTED(origin.at(["activation"]), name, activation, labelOf(adapter)),
    );
  }
  report.push(...checkSignIn(selection.mcp, target.resources, labelOf(adapter)));
  report.push(...checkNamedArguments(selection, target.resources, labelOf(adapter)));
  const agents = selection.agents.map((agent) => withOwnBlueprint(agent, selection, target, project));
  return { ...selection, agents };
}

const MODEL_ALIAS = "model-tier-";

/** The values of the `model-tier-<alias>` variables, which may hold variables of their own. */
export function modelAliasesOf({ bindings }: Resources, report: Diagnostic[]): Record<string, string> {
  const names = [...bindings.variables.keys()].filter((name) => name.startsWith(MODEL_ALIAS));
  const tokens = Object.fromEntries(names.map((name) => [name.slice(MODEL_ALIAS.length), `\${var.${name}}`]));
  const expanded = expandValues(tokens, { file: "xcaf/project.vars" }, bindings, report);
  const models = Object.entries(expanded ?? {}).map(([alias, model]) => [alias, textIn(model)]);
  return Object.fromEntries(models.filter(([, model]) => model));
}
