import { expect } from "vitest";
import { ALL_TARGETS } from "./every-kind.js";
import { inGit } from "./git.js";

export const warnings = ({ diagnostics }, code) =>
  diagnostics.filter((found) => found.severity === "warning" && found.code === code);

/** A committed repository with these files and symbolic links, imported and applied. */
export async function importedRepository(files, links = {}) {
  const repo = inGit(files);
  for (const [path, to] of Object.entries(links)) repo.link(path, to);
  repo.commit();
  expect((await repo.import()).diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  expect((await repo.switchTo()).changes).toEqual([]);
  return {
    ...repo,
    /** Lists these targets, and applies. */
    target(targets = ALL_TARGETS) {
      repo.edit("project.xcaf", (text) => text.replace(/^targets:.*/m, `targets: [${targets}]`));
      return repo.switchTo();
    },
    /** The files of the first commit that have changed or gone. */
    changed: () => repo.git("diff", "--name-status").split("\n").filter(Boolean),
  };
}
