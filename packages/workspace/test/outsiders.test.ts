import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { head, IS_WINDOWS, onDisk, repository, simple, xcaf } from "../../../tests/support/cli.js";

const withProject = (keys, files) => onDisk({ ...simple(), "project.xcaf": head("project", "p", keys), ...files });
const adapterSource = (id, more = "") => `export default {
  contract: 1, id: "${id}", supports: {}, boundary: { version: 1, surfaces: {} }, render: () => ({ outputs: [] }),
  layout: { folder: ".mine", loads: [{ path: "MINE.md" }], places: [{ context: "MINE.md", rule: "MINE.md" }] }, ${more} };`;

test.skipIf(IS_WINDOWS)(
  "`adapter new` writes a package that builds, passes the suite and works as a target",
  async () => {
    const project = withProject("targets: [acme]\nadapters: [./xcaf-adapter-acme]");
    expect((await xcaf(project, "adapter new acme")).code).toBe(0);
    project.link("xcaf-adapter-acme/node_modules/@xcaf/adapter-kit", join(repository, "packages/adapter-kit"));
    const node = (...args) =>
      execFileSync(process.execPath, args, { cwd: project.at("xcaf-adapter-acme"), encoding: "utf8" });
    node(join(repository, "node_modules/typescript/bin/tsc"));
    expect(node("--test", "--test-reporter=tap", "test/conformance.test.js")).toMatch(/# pass [1-9]\d+\n# fail 0/);
    expect((await xcaf(project, "apply")).code).toBe(0);
    expect(project.read(".acme/instructions.md")).toBe("Hello\n");
    expect((await xcaf(project, "adapter new acme")).stderr).toContain("FOLDER_NOT_EMPTY");
  },
);

test("an installed adapter takes precedence over the built-in", async () => {
  const project = withProject("targets: [cursor]", {
    "node_modules/@xcaf/adapter-cursor/package.json": '{"name": "@xcaf/adapter-cursor", "exports": "./index.mjs"}',
    "node_modules/@xcaf/adapter-cursor/index.mjs": adapterSource("cursor"),
  });
  expect((await xcaf(project, "apply")).code).toBe(0);
  expect([project.has("MINE.md"), project.has("AGENTS.md")]).toEqual([true, false]);
});

test.each([
  ["is missing", undefined, /ADAPTER_MISSING.*acme\.mjs/],
  ["throws as it loads", 'throw new Error("boom")', /ADAPTER_INVALID.*acme\.mjs.*boom/],
  ["has another contract", adapterSource("acme", "contract: 2"), /ADAPTER_INVALID.*acme\.mjs.*contract 1/],
  ["throws as it renders", adapterSource("acme", 'render() { throw new Error("boom") }'), /ADAPTER_FAILED.*acme.*boom/],
])("an adapter that %s is named, and nothing is written", async (_, source, message) => {
  const project = withProject("targets: [acme]\nadapters: [./acme.mjs]", source && { "acme.mjs": source });
  const before = project.tree();
  const { code, stderr } = await xcaf(project, "apply");
  expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect(project.tree()).toEqual(before);
});
