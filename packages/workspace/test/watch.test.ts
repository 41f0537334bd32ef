import claude from "@xcaf/adapter-claude";
import codex from "@xcaf/adapter-codex";
import { watch } from "@xcaf/workspace";
import { expect, onTestFinished, test, vi } from "vitest";
import { head, onDisk, stages, withBody } from "./helpers.js";

test("a switch that lands while the watcher is applying an edit is not undone", async () => {
  const project = onDisk(stages());
  const results = [];
  const load = async () => {
    if (results.length === 1) await project.switchTo("b");
    return { default: claude };
  };
  const stop = new AbortController();
  const options = { cwd: project.root, env: {}, builtIns: [{ id: "claude", load }], signal: stop.signal };
  const watching = watch({ ...options, onApply: (result) => results.push(result) });
  onTestFinished(() => Promise.all([stop.abort(), watching]));
  await vi.waitFor(() => expect(results).toHaveLength(1), 30_000);
  project.write({ "xcaf/context/a.xcaf": withBody("context", "a", "Edited") });
  await vi.waitFor(() => expect(results[1]).toBeDefined(), 30_000);
  expect([results[1].blueprint, project.read("CLAUDE.md")]).toEqual(["b", "Context b\n"]);
});

test.each(["docs/style.md", ".notes/style.md"])("an edit of the imported file %s is applied", async (path) => {
  const project = onDisk({
    "project.xcaf": head("project", "p", "targets: [codex]"),
    "xcaf/context/main.xcaf": withBody("context", "main", `@${path}`),
    [path]: "First wording.\n",
  });
  const stop = new AbortController();
  const builtIns = [{ id: "codex", load: async () => ({ default: codex }) }];
  const watching = watch({ cwd: project.root, env: {}, builtIns, signal: stop.signal, onApply() {} });
  onTestFinished(() => Promise.all([stop.abort(), watching]));
  await vi.waitFor(() => expect(project.read("AGENTS.md")).toContain("First wording."), 30_000);
  // The watcher gives no sign once it has taken the file up, so the edit is repeated.
  const editArrives = () => {
    project.write({ [path]: "Second wording.\n" });
    expect(project.read("AGENTS.md")).toContain("Second wording.");
  };
  await vi.waitFor(editArrives, { timeout: 30_000, interval: 500 });
});

test("an output folder that cannot be used ends the watch at once", async () => {
  const project = onDisk({ ...stages(), out: "A file" });
  const results = [];
  const options = { cwd: project.root, env: {}, outputDir: "out", signal: AbortSignal.abort() };
  expect(
    await watch({
      ...options,
      builtIns: [{ id: "claude", load: async () => ({ default: claude }) }],
      onApply: (result) => results.push(result),
    }),
  ).toBe(false);
  expect(results).toMatchObject([{ diagnostics: [{ code: "PATH_BLOCKED" }] }]);
});
