// Parts of `render` that write nothing, and only warn.
import { type Output, type Rendering, spotOf } from "@xcaf/adapter-kit";

/** The first such reference that Kilo would act on. It passes over a line that starts with `//`. */
const referenceIn = (text: string, pattern: RegExp) =>
  text
    .split("\n")
    .filter((line) => !line.trimStart().startsWith("//"))
    .join("\n")
    .match(pattern)?.[0];

function whyChanged(body: string, isProject: boolean): string | undefined {
  const variable = isProject && referenceIn(body, /(?<!\$)\{env:[^{}]{1,200}\}/);
  if (variable) return `It skips the whole file, since that has ${variable}. Write $${variable}, which stays text.`;
  const other = referenceIn(body, isProject ? /(?<!\$)\{file:[^{}]{1,200}\}/ : /\{(env|file):[^{}]{1,200}\}/);
  return other && `It fills in ${other}, or takes it out if there is no such ${other.slice(1, other.indexOf(":"))}.`;
}

/** Kilo acts on `{env:NAME}` and `{file:path}` in every Markdown file, and refuses the first in a project's files. */
export function checkReferences(rendering: Rendering): Output[] {
  const { scope, contexts, rules, agents, skills, commands, settings, mcp } = rendering.input;
  const isProject = scope === "project";
  for (const resource of [...contexts, ...rules, ...agents, ...skills, ...commands]) {
    const why = whyChanged(resource.body, isProject);
    if (why) spotOf(rendering, resource).warn(why);
  }
  if (!isProject) return [];
  const why = "With {env:…} in it, Kilo skips the whole config file, with its deny rules.";
  const hasVariable = (value: unknown) => JSON.stringify(value).includes("{env:");
  for (const server of mcp.filter(({ native }) => hasVariable(native))) spotOf(rendering, server, ["native"]).warn(why);
  if (settings && hasVariable([settings.native, settings.permissions])) spotOf(rendering, settings).unenforced(why);
  return [];
}

/** Kilo takes `build` for `code`. */
const MAIN_AGENTS = ["code", "build", "plan", "ask", "debug", "orchestrator"];

export function checkAgentNames(rendering: Rendering): Output[] {
  for (const agent of rendering.input.agents.filter(
    ({ name, native }) => MAIN_AGENTS.includes(name) && !("mode" in native),
  ))
    spotOf(rendering, agent).warn("It takes the place of a built-in main agent, which can then no longer be chosen.");
  return [];
}
