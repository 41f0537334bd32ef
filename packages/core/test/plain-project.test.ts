import { compile } from "@xcaf/core";
import { expect, test, vi } from "vitest";
import { adapters, everyKind } from "../../../tests/support/every-kind.js";
import { parseFile } from "../src/project/parse-file.js";
import { agent, head, inputOf, load, withBody } from "./helpers.js";

const files = { ...everyKind(), "xcaf/agents/odd.xcaf": agent("odd", "color: red\nskills: [s]") };
const comparable = (build) => JSON.parse(JSON.stringify(build));

test("a copy of a project compiles as the project does", () => {
  const project = load(everyKind());
  const expected = comparable(compile(project, { adapters }));
  expect(expected.files.length).toBeGreaterThan(0);
  expect(comparable(compile({ ...project }, { adapters }))).toEqual(expected);
  expect(comparable(compile({ ...project, layers: structuredClone(project.layers) }, { adapters }))).toEqual(expected);
});

test("so does a project that another copy of core loaded", async () => {
  vi.resetModules();
  const other = await import("@xcaf/core");
  expect(other.compile).not.toBe(compile);
  for (const sources of [everyKind(), files]) {
    expect(comparable(other.compile(load(sources), { adapters }))).toEqual(
      comparable(compile(load(sources), { adapters })),
    );
  }
});

test("a file's parse result is the same alone as among others, and no compile changes it", () => {
  const project = load({ ...files, "xcaf/broken.xcaf": `${head("rule", "broken")}key: [` });
  compile(load(files), { adapters });
  compile(project, { adapters });
  const parsed = project.layers[0].manifests.filter(({ path }) => path in files);
  expect(parsed.length).toBeGreaterThan(5);
  for (const each of parsed) expect(each).toEqual(parseFile({ path: each.path, content: files[each.path] }, ""));
});

test("parse results that went through JSON give the same outputs and the same messages", () => {
  for (const sources of [everyKind(), files]) {
    const project = load(sources);
    const layers = project.layers.map((layer) => ({ ...layer, manifests: comparable(layer.manifests) }));
    expect(comparable(compile({ ...project, layers }, { adapters }))).toEqual(
      comparable(compile(project, { adapters })),
    );
  }
});

test("a user's map that looks like a parsed value stays a map", () => {
  const native = "native: {alpha: {extra: {untyped: true, text: a, value: 1}}}";
  const [rule] = inputOf({ "r.xcaf": withBody("rule", "r", "Text", native) }).rules;
  expect(rule.native).toEqual({ extra: { untyped: true, text: "a", value: 1 } });
});
