import { type Adapter, labelOf, type Note, type Rendered, type RenderInput } from "../adapter/contract.js";
import { keepSupported } from "../adapter/support.js";
import { unique, uniqueBy } from "../collections.js";
import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { joinTexts, withScope } from "../layout/texts.js";
import { textIn } from "../manifest/untyped.js";
import { describe } from "../model/kinds.js";
import type { Project } from "../project/load.js";
import type { Resources } from "../project/resources.js";
import { resolveBlueprint } from "../selection/blueprint.js";
import { select } from "../selection/select.js";
import type { Agent, Selection } from "../selection/types.js";
import { lowerWorkflows } from "../selection/workflow.js";
import { expandDocument } from "../variables/expand.js";

/** One target, with the project's resources as it sees them. */
export interface Target {
  adapter: Adapter;
  resources: Resources;
}

export function selectFor(
  { adapter, resources }: Target,
  project: Project,
  blueprint: string | undefined,
  report: Diagnostic[],
) {
  const chosen = select(resources, blueprint ? resolveBlueprint(project, blueprint) : undefined, report);
  return adapter.supports.workflow === "native" ? chosen : lowerWorkflows(chosen, report);
}

/** An agent with `blueprint:` holds that blueprint's text, and the rules that it names, in its own definition. */
function withOwnBlueprint(agent: Agent, selection: Selection, target: Target, project: Project): Agent {
  if (!agent.blueprint) return agent;
  const { contexts, rules } = selectFor(target, project, agent.blueprint, []);
  const named = selection.rules.filter(({ name }) => agent.rules?.includes(name));
  const carried = uniqueBy([...contexts, ...rules, ...named], describe);
  const files = unique([agent, ...carried].flatMap(({ origin }) => origin.files));
  return { ...agent, body: joinTexts([agent.body, ...carried.map(withScope)]), origin: { ...agent.origin, files } };
}

/** What the adapter is to render, with a note for each thing that it cannot. */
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
  const agents = selection.agents.map((agent) => withOwnBlueprint(agent, selection, target, project));
  return keepSupported({ ...selection, agents }, adapter, report);
}

const MODEL_ALIAS = "model-tier-";

export function modelAliasesOf({ scope }: Resources, report: Diagnostic[]): Record<string, string> {
  const names = [...scope.variables.keys()].filter((name) => name.startsWith(MODEL_ALIAS));
  const header = Object.fromEntries(names.map((name) => [name.slice(MODEL_ALIAS.length), `\${var.${name}}`]));
  const at = () => ({ file: "xcaf/project.vars" });
  const expanded = expandDocument({ file: "", header, body: "", varies: true, at, atBody: at }, "agent", scope, report);
  const models = Object.entries(expanded?.header ?? {}).map(([alias, model]) => [alias, textIn(model)]);
  return Object.fromEntries(models.filter(([, model]) => model));
}

function diagnosticOf({ resource, key = ["name"], restriction, code, severity, message, remedy }: Note): Diagnostic[] {
  if (resource?.quiet && !restriction && severity !== "error") return [];
  return [{ code, severity, message, remedy, ...resource?.origin.at(key) }];
}

function isWellFormed(output: Rendered["outputs"][number]): boolean {
  if (typeof output.path !== "string" || !Array.isArray(output.from)) return false;
  if ("claims" in output) return output.claims.every(({ key, value }) => key.length > 0 && value !== undefined);
  return typeof output.content === "string" || output.content instanceof Uint8Array;
}

/** Adapters are other people's code, so a failure in one is reported under its name. */
export function render(adapter: Adapter, input: RenderInput, report: Diagnostic[]): Rendered {
  try {
    const rendered = adapter.render(input);
    if (!rendered.outputs.every(isWellFormed))
      throw new Error("an output needs `path`, `from`, and `content` or `claims`");
    report.push(...(rendered.notes ?? []).flatMap(diagnosticOf));
    return {
      ...rendered,
      outputs: rendered.outputs.filter((output) => !("claims" in output) || output.claims.length > 0),
    };
  } catch (error) {
    report.push(
      buildProblems.ADAPTER_FAILED(undefined, adapter.id, error instanceof Error ? error.message : String(error)),
    );
    return { outputs: [] };
  }
}
