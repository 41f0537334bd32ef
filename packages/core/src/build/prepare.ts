// The work that is the same under every blueprint. With it done once, a build costs only what its blueprint selects.
import type { Adapter } from "../adapter/contract.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Project } from "../project/project.js";
import type { Resources } from "../project/resources.js";
import type { TargetNames } from "../project/targets.js";
import type { FilesOnDisk } from "../references/checkout.js";
import { References } from "../references/references.js";
import { once } from "../util/collections.js";
import { checkProject } from "./check.js";
import { projectFiles } from "./project-files.js";
import { type Target, targetOf } from "./target.js";

export interface CompileExtras {
  /**
   * The ids of targets that the sources do not list. They change no output of the others, so those are the same on a
   * machine that lacks them.
   */
  unlisted?: string[];
  /** Left out, links and imports are written as they stand. */
  checkout?: FilesOnDisk;
}

export interface PreparedProject {
  /** The faults that need no adapter to find, in a new list. */
  check(blueprint: string | undefined): Diagnostic[];
  /** Only for a project with no errors. The targets are in the order of their adapters. */
  read(): { targets: Target[]; references: References };
}

export function prepareProject(
  project: Project,
  adapters: Adapter[],
  names: TargetNames,
  { unlisted = [], checkout }: CompileExtras,
): PreparedProject {
  const ids = adapters.map(({ id }) => id);
  const checked = once(() => checkProject(project, ids, names, undefined));
  return {
    check(blueprint) {
      const isUnknown = blueprint && !project.blueprints.has(blueprint);
      return [...(isUnknown ? checkProject(project, ids, names, blueprint) : checked()).diagnostics];
    },
    read: once(() => {
      const { views } = checked();
      // Links and imports go by the listed targets, so that an unlisted one changes nothing for them.
      const listed = adapters.filter(({ id }) => !unlisted.includes(id));
      const files = checkout && projectFiles(project, views[0], listed.length > 0 ? listed : adapters, checkout);
      const references = new References(files);
      const targets = adapters.map((adapter, index) =>
        targetOf(project, adapter, views[index] as Resources, references),
      );
      return { targets, references };
    }),
  };
}
