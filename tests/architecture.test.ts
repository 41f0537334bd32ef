import { posix } from "node:path";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { packages, read, sourcesOf } from "./helpers.js";

const short = (name) => name.replace("@xcaf/", "");
const ADAPTERS = packages.map(({ name }) => short(name)).filter((name) => /^adapter-(?!kit)/.test(name));
/** An id or a folder. Prose may use a runtime as an example. */
const RUNTIME_NAME = new RegExp(`\\b(${ADAPTERS.map((name) => name.slice(8)).join("|")})\\b`);
const BELOW = {
  core: [],
  "adapter-kit": ["core"],
  workspace: ["core"],
  probe: ["workspace", "core"],
  dispatch: ["workspace", "core"],
  cli: ["probe", "dispatch", "workspace", "core", ...ADAPTERS],
  ...Object.fromEntries(ADAPTERS.map((name) => [name, ["adapter-kit"]])),
};

const importsIn = (folder) =>
  sourcesOf({ folder }).flatMap((path) =>
    ts.preProcessFile(read(path)).importedFiles.map(({ fileName: from }) => ({ path, from })),
  );
const packageOf = (from) => /^(@[^/]+\/)?[^/]+/.exec(from)[0];

describe.each(packages)("$name", ({ name, folder, dependencies, devDependencies }) => {
  const imports = importsIn(folder);
  const named = imports.filter(({ from }) => !/^(\.|node:)/.test(from));

  test("imports only the packages below it", () => {
    const upward = named.filter(
      ({ from }) => /^@xcaf/.test(from) && !BELOW[short(name)].includes(short(packageOf(from))),
    );
    const sideways = imports.filter(
      ({ path, from }) => /^\..*\.js$/.test(from) && !posix.join(path, "..", from).startsWith(`${folder}/`),
    );
    expect([...upward, ...sideways]).toEqual([]);
  });

  test("declares exactly the packages that it imports", () => {
    const declared = Object.keys(name === "@xcaf/cli" ? devDependencies : dependencies);
    expect([...new Set(named.map(({ from }) => packageOf(from)))].sort()).toEqual(declared.sort());
  });
});

test("a built-in adapter uses nothing that an outsider's cannot", () => {
  const imports = [...ADAPTERS.map((name) => `packages/${name}`), "examples/kiro-adapter"].flatMap(importsIn);
  expect(imports.filter(({ from }) => from.endsWith("/internal"))).toEqual([]);
});

test("core has no disk, clock, environment or chance", () => {
  const impure = /"node:|\bprocess\.\w|\bDate\b|\bperformance\.|Math\.random|\bsetTimeout\b|\bBuffer\b/;
  expect(sourcesOf({ folder: "packages/core" }).filter((path) => impure.test(read(path)))).toEqual([]);
});

test("outside the adapters, only the CLI's list of built-ins names a runtime", () => {
  const others = packages.filter(({ name }) => !name.startsWith("@xcaf/adapter-"));
  expect(others.flatMap(sourcesOf).filter((path) => RUNTIME_NAME.test(read(path)))).toEqual([
    "apps/cli/src/built-ins.ts",
  ]);
});
