import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { head, onDisk, repository, simple, stages, xcaf } from "../../../tests/support/cli.js";

const dist = join(repository, "apps/cli/dist");

/** Runs a copy of the CLI that has no compiler, and so fails unless the cache answers. */
function fromCacheOnly(project, line) {
  if (!project.has("../cli")) {
    cpSync(dist, project.at("../cli"), { recursive: true, filter: (path) => !path.includes(".cache") });
    rmSync(project.at("../cli/main.cjs"));
  }
  const options = { cwd: project.root, env: { HOME: project.at("../home"), NO_COLOR: "1" }, encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [project.at("../cli/xcaf.cjs"), ...line.split(" ")],
    options,
  );
  return { code: status, stdout, stderr };
}

test.each(["use b", "use b --json", "use", "status", "status --json --all"])(
  "`xcaf %s` says the same from the cache, and loads no compiler",
  async (line) => {
    const project = onDisk(stages("claude, cursor"));
    await xcaf(project, "apply");
    expect(fromCacheOnly(project, line).code).not.toBe(0);
    const first = await xcaf(project, line);
    expect([first.code, fromCacheOnly(project, line)]).toEqual([0, first]);
  },
);

test("a switch from the cache prints and writes what a cold one does", async () => {
  const [project, cold] = [onDisk(stages("claude, cursor")), onDisk(stages("claude, cursor"))];
  const uncached = (line) => xcaf(cold, line, { env: { XCAF_NO_CACHE: "1" } });
  for (const blueprint of ["a", "b", "a"])
    await Promise.all([xcaf(project, `apply --blueprint ${blueprint}`), uncached(`apply --blueprint ${blueprint}`)]);
  expect(fromCacheOnly(project, "apply --blueprint b")).toEqual(await uncached("apply --blueprint b"));
  expect([project.outputs(), cold.has(".xcaffold/cache")]).toEqual([cold.outputs(), false]);
});

test("switches that race, some of them cached, leave one whole blueprint", async () => {
  const project = onDisk(stages());
  for (const blueprint of ["a", "b", "a"]) await xcaf(project, `apply --blueprint ${blueprint}`);
  const runs = await Promise.all([..."babab"].map((blueprint) => xcaf(project, `apply --blueprint ${blueprint}`)));
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 0, 0, 0]);
  expect(await xcaf(project, "status", { env: { XCAF_NO_CACHE: "1" } })).toMatchObject({ code: 0 });
});

test("the bundle that answers from the cache stays small", () => {
  expect(readFileSync(join(dist, "quick.cjs")).length).toBeLessThan(220_000);
});

const ADAPTER = `import { file } from "./file.mjs";
export default {
  contract: 1, id: "acme", supports: {}, boundary: { version: 1, surfaces: {} }, render: () => ({ outputs: [] }),
  layout: { folder: ".acme", loads: [{ path: file }], places: [{ context: file, rule: file }] } };`;

const adapterIn = (folder) => ({
  [`${folder}/package.json`]: '{"name": "xcaf-adapter-acme", "exports": "./index.mjs", "dependencies": {"names": "*"}}',
  [`${folder}/index.mjs`]: ADAPTER,
  [`${folder}/file.mjs`]: 'import { stem } from "names"; export const file = stem + ".md";',
});

const names = (version, stem) => ({
  "node_modules/names/package.json": JSON.stringify({ version, exports: "./index.mjs" }),
  "node_modules/names/index.mjs": `export const stem = "${stem}";`,
});

async function appliedWith(folder, keys = "") {
  const manifest = head("project", "p", `targets: [acme]\n${keys}`);
  const project = onDisk({ ...simple(), "project.xcaf": manifest, ...adapterIn(folder), ...names("1.0.0", "ONE") });
  for (const command of ["apply", "status"]) expect((await xcaf(project, command)).code).toBe(0);
  return project;
}

test.each([
  ["one of its files", { "node_modules/xcaf-adapter-acme/file.mjs": 'export const file = "TWO.md";' }],
  ["the version of a package that it needs", names("1.0.1", "TWO")],
])("results of an installed adapter are cached until %s changes", async (_, change) => {
  const project = await appliedWith("node_modules/xcaf-adapter-acme");
  expect(fromCacheOnly(project, "status").code).toBe(0);
  expect((await xcaf(project.write(change), "status")).stdout).toMatch(/to create TWO\.md/);
});

test("results of an adapter in a folder of the project are never cached", async () => {
  const project = await appliedWith("acme", "adapters: [./acme]");
  expect((await xcaf(project.write(names("1.0.0", "TWO")), "status")).stdout).toMatch(/to create TWO\.md/);
  expect(project.has(".xcaffold/cache")).toBe(false);
});
