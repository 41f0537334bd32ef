// An adapter of contract 1 may be newer than the xcaf that runs it. These follow the table in docs/adapters.md.
import { randomUUID } from "node:crypto";
import claude from "@xcaf/adapter-claude";
import { expect, test, vi } from "vitest";
import { importIn } from "../../../tests/support/cli.js";
import { agent, codes, onDisk, simple, stages } from "./helpers.js";

/** Installs the Claude Code adapter, with `changes`, in a project. An installed adapter is checked as it is loaded. */
function projectWith(changes, files) {
  const key = `adapter ${randomUUID()}`;
  vi.stubGlobal(key, { ...claude, ...changes });
  return onDisk({
    "node_modules/@xcaf/adapter-claude/package.json": '{"name": "@xcaf/adapter-claude", "exports": "./index.mjs"}',
    "node_modules/@xcaf/adapter-claude/index.mjs": `export default globalThis["${key}"];`,
    ...files,
  });
}

const outputsOf = (project) => Object.entries(project.outputs()).filter(([path]) => !path.startsWith("node_modules"));

const alsoRendering = (more) => ({
  render(input) {
    const { outputs, notes = [], ...rest } = claude.render(input);
    return { ...rest, outputs: [...outputs, ...(more.outputs ?? [])], notes: [...notes, ...(more.notes ?? [])] };
  },
});

const { boundary } = claude;
const cell = { sees: "new", evidence: "documented", url: "https://example.com/docs" };
const withSurfaces = (surfaces) => ({ ...boundary, surfaces: { ...boundary.surfaces, ...surfaces } });
const withNewerEntries = {
  ...withSurfaces({ theme: { subagent: cell }, rule: { ...boundary.surfaces.rule, teammate: cell } }),
  newKey: true,
};

async function switched(changes, files) {
  const project = projectWith(changes, { ...stages(), ...files });
  await project.switchTo("a");
  const { targets, diagnostics } = await project.switchTo("b");
  return { outputs: outputsOf(project), report: targets[0].report, diagnostics };
}

test("keys, surfaces, observers and relay events that this xcaf does not know change nothing", async () => {
  const newer = {
    newKey: () => {},
    supports: { ...claude.supports, theme: "native", "agent.new-key": "native" },
    boundary: withNewerEntries,
    relay: { ...claude.relay, newKey: true, events: { ...claude.relay.events, Newer: { role: "finish" } } },
  };
  expect(await switched(newer)).toEqual(await switched());
});

test("nor do they in a boundary that a newer xcaf saved", async () => {
  const saved = { ".xcaffold/boundary/claude.json": JSON.stringify(withNewerEntries) };
  expect(await switched({}, saved)).toEqual(await switched());
});

test.each([{ sees: "sometimes" }, { evidence: "reported" }])("a cell with %j counts as unknown", async (word) => {
  const { report } = await switched({ boundary: withSurfaces({ skill: { subagent: { ...cell, ...word } } }) });
  expect(report.changes.find(({ surface }) => surface === "skill").reach).toBe("unknown");
});

test("a new level of support counts as dropped, and gives the adapter's reason", async () => {
  const supports = { ...claude.supports, "agent.color": { level: "partly", why: "Only some." } };
  const project = projectWith({ supports }, { ...simple(), "xcaf/a.xcaf": agent("a", "color: red") });
  const { diagnostics } = await project.switchTo();
  expect(diagnostics).toMatchObject([{ code: "FIELD_UNSUPPORTED", severity: "warning" }]);
  expect(JSON.stringify(diagnostics)).toContain("Only some.");
});

test("a note with a new severity is a warning", async () => {
  const notes = [{ code: "NEWER", severity: "hint", message: "Look.", remedy: "Do." }];
  const { diagnostics } = await projectWith(alsoRendering({ notes }), simple()).switchTo();
  expect(diagnostics).toMatchObject([{ code: "NEWER", severity: "warning" }]);
});

test("a file for a new surface is written, and taken back", async () => {
  const outputs = [{ path: ".claude/theme.txt", surface: "theme", from: [], content: "dark" }];
  const project = projectWith(alsoRendering({ outputs }), simple());
  await project.switchTo();
  expect(project.read(".claude/theme.txt")).toBe("dark");
  project.remove("node_modules");
  await project.switchTo();
  expect(project.has(".claude/theme.txt")).toBe(false);
});

test("a shared file in a new format stops the apply, and names the cause", async () => {
  const outputs = [{ path: "a.yaml", surface: "other", from: [], format: "yaml", claims: [{ key: ["k"], value: 1 }] }];
  const project = projectWith(alsoRendering({ outputs }), simple());
  const { diagnostics } = await project.apply();
  expect(codes(diagnostics)).toEqual(["ADAPTER_FAILED"]);
  expect(diagnostics[0].message).toMatch(/a\.yaml.*"yaml".*newer xcaf/);
  expect(outputsOf(project)).toEqual([]);
});

test("import leaves a file of a new kind alone, and says why", async () => {
  const { default: reader } = await claude.reader();
  const path = ".claude/themes/dark.md";
  const read = (files) => {
    const known = reader.read(files.filter((file) => file.path !== path));
    return { ...known, drafts: [...known.drafts, { kind: "theme", name: "dark", path, fields: {} }] };
  };
  const newer = { reader: async () => ({ default: { ...reader, read } }) };
  const project = projectWith(newer, { "CLAUDE.md": "Hello\n", [path]: "Dark\n" });
  const result = await importIn(project);
  expect(result.ok).toBe(true);
  expect(JSON.stringify(result)).toContain("importing a theme needs a newer xcaf");
  expect(project.read(path)).toBe("Dark\n");
});
