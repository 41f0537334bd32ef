import { getOwn, inputsIn, isRecord, type Manifest, mapValues, projectProblems, unique } from "@xcaf/core/internal";
import { Stop, stopOnErrors, type Workspace } from "@xcaf/workspace/internal";
import { dispatchProblems } from "../diagnostics/problems.js";

export type Brief = Manifest<"brief">;

function filled(value: unknown, valueFor: (name: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => filled(item, valueFor));
  if (isRecord(value)) return mapValues(value, (item) => filled(item, valueFor));
  return typeof value === "string"
    ? value.replace(/\$\{input\.([\w-]+)\}/g, (_, name: string) => valueFor(name))
    : value;
}

/** These briefs with their inputs filled in. A value is only ever text. `missing` stands in for one that is not set. */
export function briefsOf(
  { project }: Workspace,
  names: string[],
  set: Record<string, string> = {},
  missing?: (name: string) => string,
): Brief[] {
  const { briefs } = project;
  stopOnErrors(project.diagnostics);
  const chosen = names.map((name) => {
    const brief = briefs.get(name);
    if (!brief) throw new Stop(projectProblems.RESOURCE_UNKNOWN(undefined, "brief", name, [...briefs.keys()]));
    return brief;
  });
  const known = unique(chosen.flatMap((brief) => [...Object.keys(brief.inputs ?? {}), ...inputsIn(brief)]));
  const faults = Object.keys(set).flatMap((name) =>
    known.includes(name) ? [] : dispatchProblems.INPUT_UNKNOWN(undefined, name, known),
  );
  const results = chosen.map((brief) => {
    const valueFor = (name: string) => getOwn(set, name) ?? getOwn(brief.inputs, name)?.default ?? missing?.(name);
    const unset = unique(inputsIn(brief)).filter((name) => valueFor(name) === undefined);
    faults.push(...unset.map((name) => dispatchProblems.INPUT_MISSING(brief.origin.at(["inputs", name]), name)));
    return { ...(filled(brief, (name) => valueFor(name) ?? "") as Brief), origin: brief.origin };
  });
  if (faults.length > 0) throw new Stop(...faults);
  return results;
}
