// Opens `xcaf.local/`, the sources of this user alone.
import { join } from "node:path";
import type { Diagnostic } from "@xcaf/core";
import { PERSONAL_FOLDER, personalProblems, teamBlueprintOf, withPersonal } from "@xcaf/core/internal";
import { stopOnErrors } from "../diagnostics/problems.js";
import { codeOf, type FileSystem, ifPresent } from "../disk/host.js";
import { trackedFiles } from "../git/history.js";
import type { Workspace } from "./open.js";
import { scanSources } from "./scan.js";

const IGNORE_FILE = `${PERSONAL_FOLDER}/.gitignore`;
const MOST_NAMED = 10;

/** Gives the folder a .gitignore if it has none. */
export function ignorePersonalFolder(fs: FileSystem, root: string): void {
  // A link may lead to a folder that is meant to be in git.
  if (!fs.lstatSync(join(root, PERSONAL_FOLDER), { throwIfNoEntry: false })?.isDirectory()) return;
  try {
    fs.writeFileSync(join(root, IGNORE_FILE), "*\n", { flag: "wx" });
  } catch (error) {
    if (!["EEXIST", "EACCES", "EPERM", "EROFS"].includes(codeOf(error) ?? "")) throw error;
  }
}

export function withPersonalSources(workspace: Workspace): Workspace {
  const { fs, root, scope, project } = workspace;
  const folder = ifPresent(() => fs.statSync(join(root, PERSONAL_FOLDER), { throwIfNoEntry: false }));
  if (scope !== "project" || !folder?.isDirectory()) return workspace;
  const found: Diagnostic[] = [];
  const files = scanSources(fs, root, "", found, PERSONAL_FOLDER).filter(({ path }) => path !== IGNORE_FILE);
  stopOnErrors(found);
  const tracked = trackedFiles(workspace, [PERSONAL_FOLDER]).slice(0, MOST_NAMED);
  if (tracked[0]) found.push(personalProblems.PERSONAL_TRACKED({ file: tracked[0] }, tracked));
  const whole = withPersonal(project, files);
  return {
    ...workspace,
    project: whole,
    personal: { sources: files, project: whole },
    diagnostics: [...workspace.diagnostics, ...found],
  };
}

/** For a command whose result is the team's, or is handed on. */
export const withoutPersonal = (workspace: Workspace): Workspace =>
  workspace.project.team ? { ...workspace, project: workspace.project.team } : workspace;

/** The reverse of `withoutPersonal`. */
export const withPersonalAgain = (workspace: Workspace): Workspace =>
  workspace.personal ? { ...workspace, project: workspace.personal.project } : workspace;

/** An applied blueprint as this workspace knows it: without the personal sources, the one that the team's files follow. */
export function knownBlueprint({ project, personal }: Workspace, name: string | undefined): string | undefined {
  const isLeftOut = name !== undefined && !project.blueprints.has(name) && personal?.project.blueprints.has(name);
  return personal && isLeftOut ? teamBlueprintOf(personal.project, name) : name;
}
