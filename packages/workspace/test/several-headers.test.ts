// Import edits sources in which one file holds several resources, or one resource holds another.
import { expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { documents, head, importIn, inMemory } from "../../../tests/support/cli.js";

const NAMES = ["a", "b", "c"];
const MANY = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`KEY_${index}`, "x"]));
const manyLines = `env:\n${Object.keys(MANY)
  .map((key) => `  ${key}: x`)
  .join("\n")}`;

async function applied(source, targets = "claude") {
  const project = inMemory({ "project.xcaf": head("project", "p", `targets: [${targets}]`), "xcaf/all.xcaf": source });
  await project.switchTo(undefined, { builtIns });
  return project;
}

const headersIn = (project) =>
  parseAllDocuments(project.read("xcaf/all.xcaf")).flatMap((document) => document.toJS() ?? []);

/** Imports an edit of a JSON output, and returns the source's headers afterwards. */
async function imported(project, path, edit) {
  const value = project.json(path);
  edit(value);
  project.write({ [path]: JSON.stringify(value) });
  expect((await importIn(project)).leftAlone).toEqual([]);
  await project.switchTo(undefined, { builtIns });
  expect(project.json(path)).toEqual(value);
  return headersIn(project);
}

test.each([
  ["adds", "", MANY],
  ["removes", manyLines, undefined],
])("an edit that %s lines does not move the later ones to another server", async (_, written, env) => {
  const project = await applied(documents(...NAMES.map((name) => head("mcp", name, `${written}\ncommand: serve`))));
  const servers = await imported(project, ".mcp.json", ({ mcpServers }) => {
    for (const name of NAMES) Object.assign(mcpServers[name], { env, command: `start-${name}` });
  });
  expect(servers.map(({ name, command, env }) => [name, command, env])).toEqual(
    NAMES.map((name) => [name, `start-${name}`, env]),
  );
});

test("an edit of a server that settings hold goes to that server", async () => {
  const inline = "mcp-servers:\n  a: {command: serve}\n  b: {command: serve}";
  const project = await applied(head("settings", "default", inline));
  const [settings] = await imported(project, ".mcp.json", ({ mcpServers }) => {
    Object.assign(mcpServers.b, { command: "start", args: ["--quiet"] });
  });
  expect(settings["mcp-servers"]).toEqual({ a: { command: "serve" }, b: { command: "start", args: ["--quiet"] } });
});

test("an edit of a hook that settings hold goes to that hook", async () => {
  const inline = "hooks:\n  Stop:\n    - hooks: [{type: command, command: ./check}]";
  const project = await applied(head("settings", "default", inline));
  const [settings] = await imported(project, ".claude/settings.json", ({ hooks }) => {
    hooks.Stop[0].hooks[0].command = "./check --all";
  });
  expect(settings.hooks).toEqual({ Stop: [{ hooks: [{ type: "command", command: "./check --all" }] }] });
});

test("a newly imported target is noted in the header of each agent that it has", async () => {
  const names = Array.from({ length: 12 }, (_, index) => `n${index}`);
  const keys = "description: Works.\nimported-from:\n  claude: .claude/agents/old.md";
  const source = documents(...names.map((name) => head("agent", name, keys)));
  const [project, withCursor] = [await applied(source), await applied(source, "claude, cursor")];
  for (const path of names.map((name) => `.cursor/agents/${name}.md`)) project.write({ [path]: withCursor.read(path) });
  await importIn(project);
  const runtimes = headersIn(project).map((header) => Object.keys(header["imported-from"]));
  expect(runtimes).toEqual(names.map(() => ["claude", "cursor"]));
});
