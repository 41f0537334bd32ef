import { posix } from "node:path";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { packages, read, sourcesOf } from "./support/packages.js";

const short = (name) => name.replace("@xcaf/", "");
const ADAPTERS = packages.map(({ name }) => short(name)).filter((name) => /^adapter-(?!kit)/.test(name));
/** An id or a folder. Prose may use a runtime as an example. */
const RUNTIME_NAME = new RegExp(`\\b(${ADAPTERS.map((name) => name.slice(8)).join("|")})\\b`);
const BELOW = {
  relay: [],
  runner: [],
  core: ["relay"],
  "adapter-kit": ["core", "relay", "runner"],
  workspace: ["core", "relay", "runner"],
  process: ["workspace", "core"],
  probe: ["process", "workspace", "core", "relay"],
  dispatch: ["process", "workspace", "core", "relay"],
  cli: ["probe", "dispatch", "workspace", "core", ...ADAPTERS],
  ...Object.fromEntries(ADAPTERS.map((name) => [name, ["adapter-kit"]])),
};

const importsIn = (folder) =>
  sourcesOf({ folder }).flatMap((path) =>
    ts.preProcessFile(read(path)).importedFiles.map(({ fileName: from }) => ({ path, from })),
  );
const packageOf = (from) => /^(@[^/]+\/)?[^/]+/.exec(from)[0];

/** The folders that lead back to `start` through `edges`, if any do. */
function circleFrom(start, edges, path = [start], seen = new Set()) {
  for (const [from, to] of edges) {
    if (from !== path.at(-1) || seen.has(to)) continue;
    seen.add(to);
    const circle = to === start ? [...path, to] : circleFrom(start, edges, [...path, to], seen);
    if (circle) return circle;
  }
  return undefined;
}

describe.each(packages)("$name", ({ name, folder, dependencies = {}, devDependencies }) => {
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

  test("has no circle of imports among its folders, of values or of types", () => {
    const edges = imports
      .filter(({ from }) => from.startsWith("."))
      .map(({ path, from }) => [posix.dirname(path), posix.dirname(posix.join(path, "..", from))])
      .filter(([from, to]) => from !== to);
    expect(edges.map(([start]) => circleFrom(start, edges)).find(Boolean)).toBeUndefined();
  });

  test("declares exactly the packages that it imports", () => {
    const declared = Object.keys(name === "@xcaf/cli" ? devDependencies : dependencies);
    expect([...new Set(named.map(({ from }) => packageOf(from)))].sort()).toEqual(declared.sort());
  });
});

test("a built-in adapter uses nothing that an outsider's cannot", () => {
  const imports = [
    ...ADAPTERS.map((name) => `packages/${name}`),
    "examples/kiro-adapter",
    "examples/acme-adapter",
  ].flatMap(importsIn);
  expect(imports.filter(({ from }) => from.endsWith("/internal"))).toEqual([]);
});

test("core, and the relay outside its script, have no disk, clock, environment or chance", () => {
  const impure = /"node:|\bprocess\.\w|\bDate\b|\bperformance\.|Math\.random|\bsetTimeout\b|\bBuffer\b/;
  const pure = ["core", "relay"].flatMap((name) => sourcesOf({ folder: `packages/${name}` }));
  // The hook's command and a pack's launcher are text, though they hold `process.env`.
  const codeOf = (path) => read(path).replace(/`(node -e|\/\/ Written by xcaf\.) [^`]*`/g, "");
  expect(pure.filter((path) => !path.includes("/script/") && impure.test(codeOf(path)))).toEqual([]);
});

test("outside the adapters, only the CLI's list of built-ins names a runtime", () => {
  const others = packages.filter(({ name }) => !name.startsWith("@xcaf/adapter-"));
  expect(others.flatMap(sourcesOf).filter((path) => RUNTIME_NAME.test(read(path)))).toEqual([
    "apps/cli/src/targets/built-ins.ts",
  ]);
});

test("only the relay names its own files", () => {
  const others = packages.filter(({ name }) => name !== "@xcaf/relay").flatMap(sourcesOf);
  expect(others.filter((path) => /\/relay\/(?!internal)|spawns\.jsonl|note\.json/.test(read(path)))).toEqual([]);
});

test("an /internal entry point exports only what another package imports from it", () => {
  const namesIn = (text, pattern) => [...text.matchAll(pattern)].flatMap(([, list]) => list.match(/(?!type )\b\w+/g));
  const allSources = packages.flatMap(sourcesOf).map(read).join("\n");
  const unused = packages
    .filter(({ exports }) => exports?.["./internal"])
    .flatMap(({ name, folder }) => {
      const used = namesIn(allSources, new RegExp(`\\{([^{}]*)\\} from "${name}/internal"`, "g"));
      const exported = namesIn(read(`${folder}/src/internal.ts`), /\{([^{}]*)\} from/g);
      return exported.filter((each) => !used.includes(each)).map((each) => `${each} of ${name}`);
    });
  expect(unused).toEqual([]);
});

test("no two exported types of the libraries have one name", () => {
  const libraries = packages.filter(({ name }) => name !== "@xcaf/cli");
  const names = libraries
    .flatMap(sourcesOf)
    .flatMap((path) => [...read(path).matchAll(/^export (?:interface|type|class) (\w+)/gm)].map(([, name]) => name));
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});
