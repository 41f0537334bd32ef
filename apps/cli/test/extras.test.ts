import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { jsonSchemaOf } from "@xcaf/core";
import { KINDS, referenceOf } from "@xcaf/core/internal";
import { Ajv } from "ajv";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { parseAllDocuments } from "yaml";
import {
  agent,
  cli,
  head,
  IS_WINDOWS,
  onDisk,
  repository,
  simple,
  stages,
  withBody,
  xcaf,
} from "../../../tests/support/cli.js";
import { everyKind } from "../../../tests/support/every-kind.js";

const json = async (project, line, options) => JSON.parse((await xcaf(project, `${line} --json`, options)).stdout);

describe("init", () => {
  test("finds a runtime on PATH, and starts a project that switches with no warning", async () => {
    const project = onDisk({});
    expect((await xcaf(project, "init -y")).stderr).toContain("NO_RUNTIME");
    project.command("../bin/claude", "1.0.0");
    expect(await json(project, "init -y", { env: { PATH: project.at("../bin") } })).toMatchObject({
      project: "my project",
      targets: ["claude"],
    });
    for (const line of ["validate", "apply", "apply --blueprint build"])
      expect(await xcaf(project, line)).toMatchObject({ code: 0, stderr: "" });
    expect(Object.keys(project.outputs())).toEqual(
      expect.arrayContaining(["CLAUDE.md", ".claude/commands/delegate.md", ".claude/skills/xcaf/SKILL.md"]),
    );
    expect((await xcaf(project, "init --target claude")).stderr).toContain("ALREADY_STARTED");
  });

  test("imports what is there in place of the example, and --upgrade keeps an edited skill", async () => {
    const project = onDisk({ "CLAUDE.md": "Mine.\n", ".claude/commands/delegate.md": "My own.\n" });
    expect((await json(project, "init -y")).files).toEqual([
      "xcaf/skills/xcaf/skill.xcaf",
      "xcaf/skills/delegation/skill.xcaf",
    ]);
    expect((await xcaf(project, "apply")).code).toBe(0);
    expect([project.read("CLAUDE.md"), project.read(".claude/commands/delegate.md")]).toEqual(["Mine.\n", "My own.\n"]);
    project.write({ "xcaf/skills/xcaf/skill.xcaf": withBody("skill", "xcaf", "Edited.") });
    const { backup } = await json(project, "init --upgrade");
    expect(project.read(`${backup}/xcaf/skills/xcaf/skill.xcaf`)).toContain("Edited.");
    expect((await xcaf(project, "validate")).code).toBe(0);
  });

  test("--global starts the user's own sources", async () => {
    const project = onDisk({});
    for (const line of ["init -g --target codex", "apply -g"]) expect((await xcaf(project, line)).code).toBe(0);
    expect([project.has("../home/.agents/skills/xcaf/SKILL.md"), project.tree()]).toEqual([true, {}]);
  });
});

test.each([
  ["apply review", "`xcaf apply --help`"],
  ["runs show", "`xcaf runs show --help`"],
  ["apply --global", "`xcaf init --global`"],
])("%s fails, and points to %s", async (line, hint) => {
  const project = onDisk(simple());
  await xcaf(project, "registry add .");
  expect(await xcaf(project, line)).toMatchObject({ code: 1, stderr: expect.stringContaining(hint) });
});

describe("graph", () => {
  const hostile = 'x"] --> y; } <b> & #1';
  const files = {
    ...stages(),
    "xcaf/agents/worker.xcaf": agent("worker", `skills: [${JSON.stringify(hostile)}]`),
    "s.xcaf": withBody("skill", JSON.stringify(hostile), "S"),
  };

  test("has blueprints, and narrows to one or to an agent", async () => {
    const project = onDisk(files);
    const [{ edges }] = await json(project, "graph");
    expect(edges).toContainEqual({ from: "blueprint:a", to: "blueprint:base", label: "extends" });
    const ids = async (flags) => (await json(project, `graph ${flags}`))[0].nodes.map(({ id }) => id);
    expect(await ids("-a worker")).toEqual(["agent:worker", `skill:${hostile}`]);
    expect(await ids("--blueprint base")).toEqual([
      "agent:worker",
      "blueprint:base",
      "hooks:a",
      "settings:a",
      `skill:${hostile}`,
    ]);
    project.write({ ".claude/rules/mine.md": "Mine" });
    expect((await json(project, "graph --scan-output"))[0].disk_entries).toEqual([
      { id: "rule:mine", kind: "rule", source: ".claude/rules/mine.md" },
    ]);
  });

  test.each([
    ["mermaid", '  n1["skill: x#34;#93; --#62; y#59; #125; #60;b#62; #38; #35;1"]'],
    ["dot", '  n1 [shape=box, label="skill: x\\"] --> y; } <b> &amp; #1"];'],
    ["terminal", `  └─ skill ${hostile}`],
  ])("a name stays text in %s", async (format, line) => {
    expect((await xcaf(onDisk(files), `graph -a worker --format ${format}`)).stdout.split("\n")).toContain(line);
  });
});

test("the registry keeps xcaffold's entries, learns of an apply, and feeds --project", async () => {
  const project = onDisk({
    ...simple(),
    "../home/.xcaffold/registry.xcaf": "kind: registry\nprojects:\n  - name: p\n    path: /gone\n    extra: kept\n",
  });
  await xcaf(project, "apply");
  const [, { Name, Path, Targets }] = await json(project, "registry");
  expect([Name, Path, Targets]).toEqual([expect.stringMatching(/^xcaf-test-.*-p$/), project.root, ["claude"]]);
  expect(project.read("../home/.xcaffold/registry.xcaf")).toContain("extra: kept");
  project.write(simple("Changed"));
  expect((await xcaf({ ...project, root: "/" }, `apply --project ${Name}`)).code).toBe(0);
  expect(project.read("CLAUDE.md")).toBe("Changed\n");
  expect(await json(project, "registry info .")).toMatchObject({ Exists: true, HasXcafDir: true });
  for (const line of ["prune --dry-run", "prune"])
    expect(await json(project, `registry ${line}`)).toMatchObject([{ Path: "/gone" }]);
  await xcaf(project, `registry remove ${Name}`);
  expect([await json(project, "registry list"), (await xcaf(project, "apply --project nope")).code]).toEqual([[], 1]);
});

test("export writes a plugin, says what has no place in one, and spares the user's files", async () => {
  const files = everyKind(["claude"]);
  files["xcaf/config.xcaf"] = files["xcaf/config.xcaf"].replace('"true"', `'"$XCAF_PROJECT_DIR"/.xcaf/hooks/run.sh'`);
  const project = onDisk({ ...files, "../out/README.md": "Mine" });
  const { code, stderr } = await xcaf(project, "export --output ../out");
  expect([code, stderr]).toEqual([0, expect.stringMatching(/NOT_IN_PLUGIN.*CLAUDE\.md.*the setting permissions/)]);
  expect(project.json("../out/.claude-plugin/plugin.json")).toEqual({ name: "p" });
  expect(project.json("../out/hooks/hooks.json").hooks.PreToolUse[0].hooks[0].command).toBe(
    '"${CLAUDE_PLUGIN_ROOT}"/hooks/run.sh',
  );
  project.remove("xcaf/commands/ship.xcaf");
  await xcaf(project, "export --output ../out");
  expect(
    ["README.md", "agents/worker.md", ".mcp.json", "commands"].map((path) => project.has(`../out/${path}`)),
  ).toEqual([true, true, true, false]);
  expect((await xcaf(project, "export --output ../out --target codex")).stderr).toContain("EXPORT_UNSUPPORTED");
});

describe("help and schema", () => {
  test("every key has a description", () => {
    expect(
      KINDS.flatMap((kind) =>
        referenceOf(kind)
          .keys.filter(({ description }) => !description)
          .map(({ key }) => `${kind}.${key}`),
      ),
    ).toEqual([]);
  });

  test("every kind's template is valid, and replaces no file", async () => {
    const project = onDisk({});
    await Promise.all(KINDS.map((kind) => xcaf(project, `--xcaf ${kind} --out`)));
    const { diagnostics } = await json(project, "validate --target claude");
    expect([Object.keys(project.tree()).length, diagnostics.filter(({ severity }) => severity === "error")]).toEqual([
      KINDS.length,
      [],
    ]);
    expect((await xcaf(project, "help --xcaf agent --out=.")).code).toBe(1);
    expect((await xcaf(project, "help apply")).stdout).toContain("--require-live");
  });

  test("the schema takes what the language does, refuses a mistyped key, and is shipped", () => {
    const validate = new Ajv({ allowUnionTypes: true }).compile(jsonSchemaOf());
    const texts = Object.entries({ ...everyKind(), ...stages() }).flatMap(([path, text]) =>
      path.endsWith(".xcaf") ? [text] : [],
    );
    const headers = texts
      .flatMap((text) => parseAllDocuments(text).map((document) => document.toJS()))
      .filter((value) => value?.kind);
    expect([headers.length > 20, headers.filter((header) => !validate(header))]).toEqual([true, []]);
    const base = { kind: "agent", version: 1, description: "A" };
    const cases = [
      { tools: "Read, Grep", readonly: "yes", "max-turns": "${var.n}" },
      { tool: [] },
      { "max-turns": "many" },
    ];
    expect(cases.map((keys) => validate({ ...base, ...keys }))).toEqual([true, false, false]);
    expect(JSON.parse(readFileSync(join(repository, "packages/core/dist/schemas/xcaf.json"), "utf8"))).toEqual(
      jsonSchemaOf(),
    );
  });
});

test("apply --watch follows edits and switches, and outlives a broken source", async () => {
  const project = onDisk(stages());
  const watcher = spawn(process.execPath, [cli, "apply", "--watch"], {
    cwd: project.root,
    env: { HOME: project.at("../home") },
  });
  onTestFinished(() => watcher.kill("SIGKILL"));
  let said = "";
  watcher.stderr.on("data", (text) => {
    said += text;
  });
  const until = (check) => vi.waitFor(check, 30_000);
  await until(() => expect(said).toContain("Watching"));
  await project.switchTo("b");
  project.write({ "xcaf/new.xcaf": head("nonsense", "x") });
  await until(() => expect(said).toContain("KIND_UNKNOWN"));
  project.remove("xcaf/new.xcaf");
  project.write({ "xcaf/context/b.xcaf": withBody("context", "b", "Edited") });
  await until(() => expect(project.read("CLAUDE.md")).toBe("Edited\n"));
  // On Windows, no other process can send it a Ctrl-C.
  if (IS_WINDOWS) return;
  watcher.kill("SIGINT");
  expect(await new Promise((done) => watcher.on("exit", done))).toBe(0);
});
