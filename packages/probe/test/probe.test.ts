import { existsSync } from "node:fs";
import { boundary, probe } from "@xcaf/probe";
import { expect, test, vi } from "vitest";
import { xcaf } from "../../../tests/support/cli.js";
import { compare } from "../src/boundary/record.js";
import { codes, isAlive, toyProject } from "./helpers.js";

const valuesOf = ({ findings }) =>
  Object.fromEntries(findings.map(({ id, value, inconclusive }) => [id, inconclusive ? "?" : value]));

test("a probe tells a lock from a reload, and --record writes what it found", async () => {
  const project = toyProject();
  const result = await probe({ ...project.options, record: "boundary.json" });
  expect(result).toMatchObject({ ok: true, version: "1.2.3", moved: [], unconfirmed: [] });
  expect(valuesOf(result)).toMatchObject({
    "surfaces.context.next-request": "old",
    "surfaces.context.subagent": "old",
    "surfaces.context.resume": "new",
    "surfaces.rule.subagent": "new",
    "crosses.history": false,
    "crosses.root-instructions": true,
    "crosses.mcp-servers": "?",
    "limits.depth": 2,
    "traits.tools-replace-inheritance": false,
    "traits.parallel-sessions-are-isolated": true,
  });
  const { surfaces, crosses } = project.json("boundary.json");
  expect(surfaces.context.subagent).toEqual({
    sees: "old",
    evidence: "measured",
    version: "1.2.3",
    date: expect.any(String),
  });
  expect(crosses["mcp-servers"]).toMatchObject({ crosses: null, evidence: "unknown" });
});

test("drift names the moved cells. With --save, reports follow the measurement and outputs do not", async () => {
  const project = toyProject("reloading");
  await project.switchTo();
  const outputs = project.outputs();
  project.write({ "xcaf/context/main.xcaf": project.read("xcaf/context/main.xcaf").replace("small", "tiny") });
  const reach = async () =>
    (await project.apply({ dryRun: true })).targets[0].report.changes.map((change) => change.reach);
  expect(await reach()).toEqual(["restart"]);
  expect(await probe({ ...project.options, save: true })).toMatchObject({
    ok: false,
    moved: [{ id: "surfaces.context.subagent", recorded: "old", measured: "new" }],
  });
  expect([await reach(), project.outputs()]).toEqual([["subagent"], outputs]);
  expect((await boundary(project.options)).targets).toMatchObject([{ source: "saved", installed: "1.2.3" }]);
});

test("the CLI explains its table, and says that nothing makes up for what this runtime locks", async () => {
  const project = toyProject();
  const { stdout } = await xcaf(
    project,
    ["probe", "--target=toy", `--bin=${project.bin}`, "--patience=0.1"],
    project.options,
  );
  expect(stdout).toMatch(
    /new, old, both: which version[\s\S]*xcaf knows no way to send a subagent the new context, nested-context\./,
  );
  expect(stdout).toContain("The parent was never sent the text, so a control failed.");
});

test("a blinded probe says inconclusive, and finds no drift", async () => {
  const result = await probe(toyProject("blind").options);
  const cells = Object.entries(valuesOf(result)).filter(([id]) => /^(surfaces|crosses\.root|subagents)/.test(id));
  expect(new Set(cells.filter(([id]) => !id.includes(".agent.")).map(([, value]) => value))).toEqual(new Set(["?"]));
  expect(result).toMatchObject({
    ok: false,
    moved: [],
    unconfirmed: ["surfaces.context.subagent", "surfaces.rule.subagent"],
  });
});

test.each([
  ["sends files that nothing refers to", "leaky", /A file that nothing refers to was sent, so a control failed/],
  ["crashes", "crashing", /ended early/],
])("a runtime that %s gives no finding, and nothing is recorded", async (_, fault, message) => {
  const project = toyProject(fault);
  const result = await probe({ ...project.options, record: "boundary.json" });
  expect(result.diagnostics).toMatchObject([{ code: "NOTHING_MEASURED", message: expect.stringMatching(message) }]);
  expect([result.ok, project.has("boundary.json")]).toEqual([false, false]);
});

test.each([
  ["a hang", "RUNTIME_HUNG", { timeoutSeconds: 3 }],
  ["an interrupt", "CANCELLED", {}],
])("%s leaves no process and no file, and the runtime had no credential", async (_, code, more) => {
  const project = toyProject("hanging");
  const controller = new AbortController();
  const running = probe({ ...project.options, ...more, signal: controller.signal });
  const { pids, cwd, env } = await vi.waitFor(() => project.json("../facts.json"), 30_000);
  if (code === "CANCELLED") controller.abort();
  expect(codes((await running).diagnostics)).toEqual([code]);
  await vi.waitFor(() => expect(pids.filter(isAlive)).toEqual([]), 10_000);
  expect([existsSync(cwd), existsSync(env.HOME), env.SECRET_TOKEN]).toEqual([false, false, undefined]);
});

test.each([
  ["RUNTIME_MISSING", { bin: "./absent" }],
  ["NOT_A_BOUNDARY", { record: "project.xcaf" }],
  ["CONSENT_NEEDED", { behavioral: { confirm: async () => false } }],
  ["TARGET_UNKNOWN", { target: "toys" }],
])("%s stops it, and changes nothing", async (code, more) => {
  const project = toyProject("hanging");
  const before = project.tree();
  expect(codes((await probe({ ...project.options, ...more })).diagnostics)).toEqual([code]);
  expect([project.tree(), project.has("../facts.json")]).toEqual([before, false]);
});

test.each([
  ["delayed", "new", false],
  ["delayed", "old", true],
  ["new", "delayed", true],
])("recorded %s and measured %s is drift: %s", (sees, value, isDrift) => {
  const record = {
    version: 1,
    surfaces: { skill: { subagent: { sees, evidence: "documented", url: "https://example.com" } } },
  };
  expect(compare(record, [{ id: "surfaces.skill.subagent", value }]).moved.length > 0).toBe(isDrift);
});
