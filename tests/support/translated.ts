import { expect } from "vitest";
import { builtIns } from "../../apps/cli/src/targets/built-ins.js";
import { head, importIn, inMemory } from "./cli.js";

async function applyFor(project, targets) {
  if (targets) project.write({ "project.xcaf": head("project", "p", `targets: [${targets}]`) });
  const { diagnostics } = await project.switchTo(undefined, { builtIns });
  const warnings = diagnostics.filter(({ severity, code }) => severity === "warning" && code !== "APPROVAL_NEEDED");
  return {
    ...project,
    /** The warnings for one target, each as its code and message. */
    warned: (id) => warnings.filter(({ target }) => target === id).map(({ code, message }) => `${code} ${message}`),
    /** The text of a command's or skill's file. */
    prompt: (path) =>
      project
        .read(path)
        .replace(/^---\n[\s\S]*?\n---\n/, "")
        .trim(),
  };
}

/** Applies hand-written sources. */
export const written = (files, targets) => applyFor(inMemory(files), targets);

/** Imports a runtime's files, checks that its sources give each of them back, and then applies for `targets`. */
export async function carried(files, targets) {
  const project = inMemory(files);
  const { ok, pending, passedThrough, diagnostics } = await importIn(project);
  expect([ok, pending, passedThrough], JSON.stringify(diagnostics)).toEqual([true, [], []]);
  expect((await project.switchTo(undefined, { builtIns })).changes).toEqual([]);
  const applied = await applyFor(project, targets);
  expect(await importIn(project)).toMatchObject({ ok: true, changes: [], leftAlone: [] });
  return applied;
}
