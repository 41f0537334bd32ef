import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { agent, head, IS_WINDOWS, onDisk, withBody, xcaf } from "../../../tests/support/cli.js";
import { globalSources } from "../../../tests/support/home.js";

async function applied(more = {}) {
  const project = onDisk({
    "project.xcaf": head("project", "p", "targets: [claude, codex]"),
    "xcaf/main.xcaf": withBody("context", "main", "Be brief."),
    "xcaf/style.xcaf": withBody("rule", "style", "Use tabs."),
    "xcaf/worker.xcaf": agent("worker"),
    "xcaf/settings.xcaf": head("settings", "default", 'permissions: {deny: ["Bash(rm:*)"]}'),
    "xcaf/all.xcaf": head("blueprint", "all", 'contexts: ["*"]'),
    ".claude/settings.json": '{"language": "en"}\n',
    "README.md": "Mine.\n",
    ...more,
  });
  expect(await xcaf(project, "apply")).toMatchObject({ code: 0 });
  return project;
}

const origin = async (project, path, ...flags) =>
  JSON.parse((await xcaf(project, ["explain", path, "--json", ...flags])).stdout);

test("a generated file names its sources, from any folder, and a source its outputs", async () => {
  const project = await applied();
  const before = project.tree();
  expect(await xcaf(project, "explain AGENTS.md")).toMatchObject({
    code: 0,
    stdout:
      "AGENTS.md is generated for codex, from:\n  xcaf/main.xcaf\n  xcaf/style.xcaf\nEdit there, then run `xcaf apply`.\n",
  });
  const inFolder = { ...project, root: project.at(".claude") };
  for (const path of ["agents/worker.md", project.at(".codex/agents/worker.toml")])
    expect(await origin(inFolder, path)).toMatchObject({ kind: "generated", sources: ["xcaf/worker.xcaf"] });
  expect(await origin(project, "xcaf/style.xcaf")).toMatchObject({
    kind: "source",
    outputs: [".claude/rules/style.md", "AGENTS.md"],
  });
  expect((await xcaf(project, "explain .claude/hooks/xcaf-relay.cjs")).stdout).toContain("xcaf's own helper");
  expect(project.tree()).toEqual(before);
});

test("a shared file names xcaf's keys, and none of the user's", async () => {
  const { kind, keys } = await origin(await applied(), ".claude/settings.json");
  expect(kind).toBe("shared");
  expect(keys.filter(({ key }) => key[0] !== "hooks")).toEqual([
    { key: ["permissions", "deny"], sources: ["xcaf/settings.xcaf"] },
  ]);
});

test("an edited file, one whose source has gone, a foreign file, a folder and a missing one are told apart", async () => {
  const project = await applied();
  project.write({ "CLAUDE.md": "Be very brief.\n" });
  project.fs.rmSync(project.at("xcaf/worker.xcaf"));
  expect(await origin(project, "CLAUDE.md")).toMatchObject({ sources: ["xcaf/main.xcaf"], isEdited: true });
  expect(await origin(project, ".claude/agents/worker.md")).toMatchObject({ kind: "obsolete", targets: ["claude"] });
  expect(await origin(project, "README.md")).toMatchObject({ ok: true, kind: "other" });
  expect((await xcaf(project, "explain .claude")).stderr).toContain(".claude is a folder.");
  expect(await xcaf(project, "explain no.md")).toMatchObject({ code: 1, stderr: expect.stringMatching(/not exist/) });
});

test("an agent wins over a file of its name, and a mistyped agent is still an agent", async () => {
  const project = await applied({ worker: "-\n" });
  expect(await origin(project, "worker")).toMatchObject({ ok: true, agent: "worker" });
  expect((await origin(project, "wroker")).diagnostics).toMatchObject([{ code: "AGENT_UNKNOWN" }]);
  expect((await origin(project, "a.b", "--blueprint", "no")).diagnostics).toMatchObject([{ code: "RESOURCE_UNKNOWN" }]);
});

test("a personal output names its source", async () => {
  const project = await applied({ "xcaf.local/helper.xcaf": agent("helper") });
  expect((await origin(project, ".claude/agents/helper.md")).sources).toEqual(["xcaf.local/helper.xcaf"]);
});

test.skipIf(IS_WINDOWS)("a symlink has the sources of the file that it leads to", async () => {
  const project = await applied();
  symlinkSync("CLAUDE.md", project.at("LINK.md"));
  expect((await origin(project, "LINK.md")).sources).toEqual(["xcaf/main.xcaf"]);
});

test("with --global, a file in the home folder names its source", async () => {
  const project = onDisk({});
  const sources = globalSources(["claude"], { "me.xcaf": withBody("context", "me", "Hello.") });
  project.write(Object.fromEntries(Object.entries(sources).map(([path, text]) => [`../home/${path}`, text])));
  expect(await xcaf(project, "apply --global --yes")).toMatchObject({ code: 0 });
  expect((await origin(project, "../home/.claude/CLAUDE.md", "--global")).sources).toEqual(["xcaf/me.xcaf"]);
});
