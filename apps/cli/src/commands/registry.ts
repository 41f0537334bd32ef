import { existsSync } from "node:fs";
import { join } from "node:path";
import { type RegistryRequest, type RegistryResult, registry } from "@xcaf/workspace";
import { type CommonFlags, type Output, workspaceOptions } from "../terminal/output.js";
import { table } from "../terminal/table.js";

type Project = RegistryResult["projects"][number];

/** Adds the project at hand. A home folder that cannot be written is no reason for a command to fail. */
export const remember = (flags: CommonFlags) => registry({ action: "add" }, workspaceOptions(flags));

/** The folders that `--project` or `--all` stand for. Undefined, once reported, if there is no such project. */
export async function registered(
  project: string | undefined,
  flags: CommonFlags,
  output: Output,
): Promise<string[] | undefined> {
  const { ok, projects, diagnostics } = await registry({ action: "list", project });
  if (ok) return projects.filter(({ exists }) => project || exists).map(({ path }) => path);
  output.failure(diagnostics, flags);
  return undefined;
}

/** The JSON that xcaffold prints. */
const asJson = ({ registered = "", lastApplied = "", path, name, configDirectory = "", targets }: Project) => ({
  Registered: registered,
  LastApplied: lastApplied,
  Path: path,
  Name: name,
  ConfigDir: configDirectory,
  Targets: targets,
});

const withDetails = (project: Project) => ({
  ...asJson(project),
  Exists: project.exists,
  HasXcafDir: existsSync(join(project.path, "xcaf")),
  HasProjectXcf: existsSync(join(project.path, "project.xcaf")),
});

export const handlerFor = (action: RegistryRequest["action"] | "info") => ({
  async run(flags: CommonFlags & { dryRun?: boolean }, output: Output, [project]: string[]): Promise<boolean> {
    const request = {
      action: action === "info" ? "list" : action,
      project,
      path: project,
      dryRun: flags.dryRun,
    } as RegistryRequest;
    const { ok, projects, diagnostics } = await registry(request, workspaceOptions(flags));
    const [first] = projects;
    if (!ok) output.failure(diagnostics, flags);
    else if (flags.json) output.json(action === "info" && first ? withDetails(first) : projects.map(asJson));
    else if (!first) output.line(action === "prune" ? "Nothing to prune." : "No project is registered.");
    else {
      const removal = flags.dryRun ? "Would remove:" : "Removed from the registry:";
      if (action !== "list" && action !== "info") output.line(action === "add" ? "Registered:" : removal);
      const isDetailed = flags.verbose || action === "info";
      const rows = projects.map(({ name, path, targets, lastApplied = "never", exists }) => [
        name,
        exists ? path : `${path} (gone)`,
        ...(isDetailed ? [targets.join(", "), `last applied ${lastApplied}`] : []),
      ]);
      for (const line of table(rows)) output.line(line);
    }
    return ok;
  },
});
