// What the benchmark does to a project of `size` resources.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeProject } from "./project.mjs";

function applied({ root, size, xcaf }) {
  writeProject(root, size);
  xcaf("apply");
}

/** Returns a function that gives `odd` and `even` in turn. */
function blueprintsInTurn() {
  let turn = 0;
  return () => (turn++ % 2 ? "even" : "odd");
}

export function using(bench) {
  applied(bench);
  const nextBlueprint = blueprintsInTurn();
  return () => ({ args: [bench.cli, "use", nextBlueprint()] });
}

export function switching(bench) {
  applied(bench);
  const nextBlueprint = blueprintsInTurn();
  return () => ({ args: [bench.cli, "apply", "--target=claude", `--blueprint=${nextBlueprint()}`] });
}

export function showingStatus(bench) {
  applied(bench);
  return () => ({ args: [bench.cli, "status"] });
}

/** Removes all but the sources. */
export function removeOutputs(root) {
  for (const name of readdirSync(root))
    if (!["xcaf", "project.xcaf"].includes(name)) rmSync(join(root, name), { recursive: true });
}

export function firstApply({ root, size, cli }) {
  writeProject(root, size);
  return () => {
    removeOutputs(root);
    return { args: [cli, "apply"] };
  };
}
