import { checkAdapter } from "@xcaf/core/internal";
import { expect, test } from "vitest";
import { agent, alpha, beta, build, codes, head, inputOf } from "./helpers.js";

const rendering = (outputs, base = alpha) => ({
  ...base,
  render: () => ({ outputs: outputs.map((each) => ({ surface: "other", from: [], ...each })) }),
});
const file = (path, content = "x") => ({ path, content });
const claim = (key, value) => ({ path: "s.json", format: "json", claims: [{ key, value }] });

test("an undeclared field or kind is dropped with a note", () => {
  const adapter = { ...alpha, supports: { agent: "native", "agent.effort": { level: "emulated", why: "Roughly." } } };
  const files = { "a.xcaf": agent("a", "color: red\neffort: high"), "s.xcaf": head("skill", "s", "license: MIT") };
  expect(build(files, { adapters: [adapter] }).diagnostics).toMatchObject([
    { code: "EMULATED", severity: "info", line: 7 },
    { code: "FIELD_UNSUPPORTED", severity: "warning", target: "alpha", line: 6 },
    { code: "KIND_UNSUPPORTED", file: "s.xcaf" },
  ]);
  expect(inputOf(files, { adapter }).skills).toEqual([]);
});

test("suppressing notes never hides a restriction that is not enforced", () => {
  const files = {
    "a.xcaf": agent("a", "color: red\nreadonly: true\ntargets: {alpha: {suppress-fidelity-warnings: true}}"),
  };
  expect(codes(build(files).warnings)).toEqual(["RESTRICTION_UNENFORCED"]);
  expect(build({ "a.xcaf": agent("a", "readonly: false") }).warnings).toEqual([]);
});

test.each(["../up", "/abs", "C:/abs", "a\\b", ".git/hooks/pre-commit", ".xcaffold/state.json", "xcaf.sum", "a//b"])(
  "an output at %s is refused",
  (path) => {
    expect(codes(build({}, { adapters: [rendering([file(path)])] }).errors)).toEqual(["PATH_UNSAFE"]);
  },
);

test.each([
  ["different bytes", file("a"), file("a", "y")],
  ["names that differ in case", file("a"), file("A")],
  ["a file and a folder", file("a"), file("a/b")],
  ["a file and a claim", file("s.json"), claim(["k"], 1)],
  ["different values", claim(["k"], 1), claim(["k"], 2)],
  ["a key and one inside it", claim(["k"], {}), claim(["k", "in"], 2)],
])("two outputs collide: %s", (_, first, second) => {
  const { errors } = build({}, { adapters: [rendering([first]), rendering([second], beta)] });
  expect(errors).toMatchObject([
    { code: "OUTPUT_COLLISION", message: expect.stringMatching(/alpha.*beta|beta.*alpha/) },
  ]);
});

test("two outputs that agree become one, owned by both", () => {
  const outputs = [file("a"), claim(["k"], 1)];
  expect(build({}, { adapters: [rendering(outputs), rendering(outputs, beta)] })).toMatchObject({
    files: [{ targets: ["alpha", "beta"] }],
    sharedFiles: [{ claims: [{ targets: ["alpha", "beta"] }] }],
  });
});

test("an adapter that throws or returns nonsense is named", () => {
  for (const render of [() => JSON.parse("{"), () => undefined, () => ({ outputs: [{ path: "a" }] })]) {
    expect(build({}, { adapters: [{ ...alpha, render }] }).errors).toMatchObject([
      { code: "ADAPTER_FAILED", message: expect.stringContaining('"alpha"') },
    ]);
  }
});

test("the contract is checked, and a boundary cell needs evidence", () => {
  const withCell = (subagent) => ({ ...alpha, boundary: { version: 1, surfaces: { rule: { subagent } } } });
  expect(checkAdapter(alpha).adapter).toBe(alpha);
  expect(checkAdapter({ ...alpha, contract: 2 }).fault).toMatch(/contract 1/);
  expect(checkAdapter(withCell({ sees: "new", evidence: "unknown" })).fault).toMatch(/evidence/);
  expect(checkAdapter(withCell({ sees: "new", evidence: "measured" })).fault).toMatch(/version/);
});
