import { inventory, manifestText, unique } from "@xcaf/core/internal";
import { compileVariation } from "../build/all-builds.js";
import { NO_HISTORY } from "../records/history.js";
import { listedTargets } from "../request/targets.js";
import { type Workspace, withSources } from "../sources/open.js";

export const ALLOWED_COMMANDS_SOURCE = "xcaf/settings/xcaf-commands.xcaf";

/** `use` writes only in `.xcaffold/`, and the others only read. */
const COMMANDS = ["use", "status", "list", "explain", "validate", "graph", "runs list", "runs show", "runs diff"];

/** Settings of one name add up, so each of the project's blocks gets the entries, whichever a blueprint chooses. */
function sourceFor(names: string[], except: string[]): string {
  const permissions = { allow: COMMANDS.map((command) => `Bash(xcaf ${command}:*)`) };
  const keys = { ...(except.length > 0 && { except }), permissions };
  const blocks = names.map((name) => manifestText({ kind: "settings", version: "1.0", name, ...keys }, undefined));
  return `# Lets an agent choose a blueprint, and ask xcaf questions, without an approval.\n${blocks.join("\n---\n")}`;
}

/** The source that allows those commands, and the targets that have no way to. No source if none has one. */
export async function allowedCommands(workspace: Workspace): Promise<{ content?: string; except: string[] }> {
  const { project, catalog, sources } = workspace;
  const { listed } = inventory(project, { targetNames: catalog.names });
  const blocks = unique(listed.flatMap(({ kind, name }) => (kind === "settings" ? name : [])));
  const names = blocks.length > 0 ? blocks : ["default"];
  const trial = withSources(workspace, [...sources, { path: ALLOWED_COMMANDS_SOURCE, content: sourceFor(names, []) }]);
  const { build } = await compileVariation(trial, NO_HISTORY, { secretsByReference: false });
  const takesThem = (target: string) =>
    [
      ...build.files.map(({ targets, content }) => ({ targets, text: `${content}` })),
      ...build.sharedFiles.flatMap(({ claims }) =>
        claims.map((claim) => ({ ...claim, text: JSON.stringify([claim.key, claim.value]) })),
      ),
    ].some(({ targets, text }) => targets.includes(target) && /xcaf.runs diff/.test(text));
  const targets = listedTargets(workspace);
  const except = targets.filter((target) => !takesThem(target));
  return { content: except.length < targets.length ? sourceFor(names, except) : undefined, except };
}
