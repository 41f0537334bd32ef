// What the benchmark does to a project of `size` resources.
import { appendFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeProject } from "./project.mjs";

function applied({ root, size, xcaf }, ...flags) {
  writeProject(root, size);
  xcaf("apply", ...flags);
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

/** `flags` go to every apply. */
export const switchingWith =
  (...flags) =>
  (bench) => {
    applied(bench, ...flags);
    const nextBlueprint = blueprintsInTurn();
    return () => ({ args: [bench.cli, "apply", `--blueprint=${nextBlueprint()}`, ...flags] });
  };

export function applyingAgain(bench) {
  applied(bench);
  return () => ({ args: [bench.cli, "apply"] });
}

/** The same work, with a line added to one rule before each run, so that the cache never has the answer. */
export const afterAnEdit = (prepare) => (bench) => {
  const next = prepare(bench);
  return () => {
    appendFileSync(join(bench.root, "xcaf/rules/rule-0/rule.xcaf"), "One more line.\n");
    return next();
  };
};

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
