import { beforeEach, expect, test, vi } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { agent, head, importIn, inMemory } from "../../../tests/support/cli.js";
import { editCase } from "./edit-cases.js";

const CASES = Number(process.env.XCAF_EDIT_CASES ?? 8);

const watched = vi.hoisted(() => ({ isOneByOne: false, builds: new Set() }));

vi.mock("../src/import/carry.js", async (original) => {
  const actual = await original();
  async function carryEdits(edits, sources) {
    async function compile(of) {
      const compiled = await sources.compile(of);
      watched.builds.add(compiled.build);
      return compiled;
    }
    const outcomes = [];
    for (const batch of watched.isOneByOne ? edits.map((edit) => [edit]) : [edits])
      outcomes.push(...(await actual.carryEdits(batch, { ...sources, compile })));
    return outcomes;
  }
  return { ...actual, carryEdits };
});

beforeEach(() => void Object.assign(watched, { isOneByOne: false, builds: new Set() }));

async function applied(files) {
  const project = inMemory(files);
  await project.switchTo(undefined, { builtIns });
  return project;
}

const withoutTimes = (value) => JSON.stringify(value, null, 1).replace(/\d{4}-?\d\d-?\d\dT[\d:.-]+Z?/g, "");

test.each(Array.from({ length: CASES }, (_, seed) => seed))(
  "edits give together what they give one by one (seed %i)",
  async (seed) => {
    const { files, edit } = editCase(seed);
    const edited = await applied(files);
    edit(edited);
    async function imported(isOneByOne) {
      watched.isOneByOne = isOneByOne;
      const project = inMemory(edited.tree());
      const result = await importIn(project);
      const changes = result.changes.map(({ path }) => path);
      return withoutTimes({ ...result, changes, tree: project.tree() });
    }
    expect(await imported(false)).toBe(await imported(true));
  },
);

/** Edits each agent for two targets, and each server. Every third agent gets an edit that a policy refuses. */
async function importOf(count) {
  const names = Array.from({ length: count }, (_, index) => `n${index}`);
  const project = await applied({
    "project.xcaf": head("project", "p", "targets: [claude, cursor]"),
    "xcaf/policy.xcaf": head("policy", "p", "severity: error\ntarget: agent\ndeny: [{content-contains: [forbidden]}]"),
    ...Object.fromEntries(names.map((name) => [`xcaf/agents/${name}.xcaf`, agent(name)])),
    ...Object.fromEntries(names.map((name) => [`xcaf/mcp/${name}.xcaf`, head("mcp", name, "command: serve")])),
  });
  const change = (path, how) => project.write({ [path]: how(project.read(path)) });
  for (const [index, name] of names.entries()) {
    change(`.claude/agents/${name}.md`, (text) => `${text}\nThis is ${index % 3 ? "new" : "forbidden"}.\n`);
    change(`.cursor/agents/${name}.md`, (text) => text.replace("About", "All about"));
  }
  change(".mcp.json", (text) => text.replaceAll("serve", "start"));
  watched.builds.clear();
  const { updated, leftAlone } = await importIn(project);
  return { project, compiles: watched.builds.size, updated: updated.length, refused: leftAlone.length };
}

test("the number of compiles does not depend on the number of edits, carried or refused", async () => {
  const [few, many] = [await importOf(3), await importOf(18)];
  expect(many).toMatchObject({ compiles: few.compiles, updated: 12 + 18 + 1, refused: 6 });
  expect(many.project.read("xcaf/agents/n1.xcaf")).toMatch(/All about n1[\s\S]*This is new/);
  expect(many.project.read("xcaf/mcp/n17.xcaf")).toContain("command: start");
});
