// Runs the hooks and servers of plugins as a runtime would, after they have been read as packs.
import { spawnSync } from "node:child_process";
import { readMarkdown } from "@xcaf/core/internal";
import { exportPlugin } from "@xcaf/workspace";
import { describe, expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { everyKind } from "../../../tests/support/every-kind.js";
import { compiledPack, packFiles, runs } from "../../../tests/support/pack-forms.js";
import { digestOf } from "../src/packs/files.js";
import { documents, head, inMemory, onDisk, withBody } from "./helpers.js";

const STANDARD = { $schema: "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", name: "kit" };
const SAY_ROOT = '#!/bin/sh\necho "$CLAUDE_PLUGIN_ROOT" "$@"\n';
const SAY_PLACE = `#!/usr/bin/env node
const { argv, env } = process;
console.log(JSON.stringify({ cwd: process.cwd(), args: argv.slice(2), root: env.PLUGIN_ROOT, data: env.STORE }));
process.exit(3);`;

/** A project with a pack's outputs. Its path has a space in it. */
function installed(tree) {
  const pack = compiledPack(tree);
  const project = onDisk({ "sub/file": "", ".codex/hooks.json": "" });
  for (const { path, content, executable } of pack.build.files)
    project.write({ [path]: content }).fs.chmodSync(project.at(path), executable ? 0o755 : 0o644);
  const start = (command, args, folder, env) =>
    spawnSync(command, args, { cwd: project.at(folder), env: { PATH: process.env.PATH, ...env }, encoding: "utf8" });
  return {
    ...project,
    pack,
    copy: project.at(".xcaf-packs/kit"),
    /** What the first hook at Stop prints, in a subfolder. */
    hook(file = ".claude/settings.json") {
      const [{ hooks }] = pack.claimed(file, "Stop");
      const { stdout, stderr } = start("sh", ["-c", hooks[0].command], "sub", { CLAUDE_PROJECT_DIR: project.root });
      return (stdout + stderr).trim();
    },
    server(name) {
      const [{ command, args = [], env }] = pack.claimed(".mcp.json", name);
      const { stdout, stderr, status } = start(command, args, "", env);
      expect(stderr).toBe("");
      return { status, ...JSON.parse(stdout) };
    },
  };
}

describe("a plugin's hook", () => {
  const withHook = (command, more, files) =>
    installed({ "hooks/hooks.json": { hooks: { Stop: runs(command, more) } }, "say.sh": SAY_ROOT, ...files });

  test.each([
    "${CLAUDE_PLUGIN_ROOT}/say.sh",
    "$CLAUDE_PLUGIN_ROOT/say.sh",
    '"${CLAUDE_PLUGIN_ROOT}/say.sh"',
    'sh "$CLAUDE_PLUGIN_ROOT"/say.sh',
    "'${CLAUDE_PLUGIN_ROOT}/say.sh'",
    'true "it\'s" \\" && ${CLAUDE_PLUGIN_ROOT:-.}/say.sh',
    'echo "$(${CLAUDE_PLUGIN_ROOT}/say.sh)"',
    "sh -c '\"${CLAUDE_PLUGIN_ROOT}/say.sh\"'",
    "cd ${CLAUDE_PLUGIN_ROOT} && ./say.sh",
  ])("finds its script and its root from a subfolder: %s", (command) => {
    const project = withHook(command);
    expect(project.hook()).toBe(project.copy);
  });

  test("that is written as a list keeps each word whole", () => {
    const project = withHook("${CLAUDE_PLUGIN_ROOT}/say.sh", { args: ['a  "b" $HOME `c`;'] });
    expect(project.hook()).toBe(`${project.copy} a  "b" $HOME \`c\`;`);
  });

  test("has a data folder if a script uses one", () => {
    const keep = '#!/bin/sh\necho kept > "$CLAUDE_PLUGIN_DATA/note"\n';
    const project = withHook("${CLAUDE_PLUGIN_ROOT}/keep.sh", {}, { "keep.sh": keep });
    expect([project.hook(), project.read(".xcaffold/pack-data/kit/note")]).toEqual(["", "kept\n"]);
  });

  test("may lie in a folder that is named like a runtime's", () => {
    const project = installed({
      ".codex-plugin/plugin.json": {
        hooks: { Stop: runs("${PLUGIN_ROOT}/.codex/hooks/a.sh; sh ./.claude/hooks/a.sh") },
      },
      ".codex/hooks/a.sh": SAY_ROOT,
      ".claude/hooks/a.sh": SAY_ROOT,
    });
    const twice = `${project.copy}\n${project.copy}`;
    expect([project.hook(), project.hook(".codex/hooks.json")]).toEqual([twice, twice]);
  });

  test("is named after its own program in a warning", () => {
    const { build } = compiledPack({ ".codex-plugin/plugin.json": { hooks: { Stop: runs("lint ${PLUGIN_ROOT}") } } });
    expect(build.diagnostics.map(({ message }) => message).join()).toContain("hook lint");
  });
});

test("a package's server starts in the pack's copy or its own cwd, with whole paths, and gives its exit code", () => {
  const mcpServers = {
    plain: {
      type: "stdio",
      command: "./bin/serve",
      args: ["--at=${PLUGIN_ROOT}/a b"],
      env: { STORE: "${PLUGIN_DATA}" },
    },
    moved: { type: "stdio", command: "node", args: ["serve"], cwd: "./bin" },
    outside: { type: "stdio", command: "node", cwd: "../other" },
  };
  const project = installed({ "plugin.json": STANDARD, "mcp.json": { mcpServers }, "bin/serve": SAY_PLACE });
  const [root, data] = [project.copy, project.at(".xcaffold/pack-data/kit")];
  expect(project.server("plain")).toEqual({ status: 3, cwd: root, root, data, args: [`--at=${root}/a b`] });
  expect([project.server("moved").cwd, project.fs.existsSync(data)]).toEqual([`${root}/bin`, true]);
  expect(project.pack.notes).toEqual(['mcp.json: the server "outside" names a path outside the pack']);
});

describe("what export writes", () => {
  async function exported(files, format) {
    const project = inMemory(files);
    const result = await exportPlugin({
      fs: project.fs,
      cwd: project.root,
      builtIns,
      env: {},
      outputDir: project.at("out"),
      format,
    });
    expect(result.ok).toBe(true);
    const inside = Object.entries(project.tree()).filter(([path]) => path.startsWith("out/"));
    const tree = Object.fromEntries(inside.map(([path, text]) => [path.slice("out/".length), text]));
    return { tree, said: result.diagnostics.map(({ message }) => message).join("\n") };
  }

  const sources = {
    ...everyKind(["claude"]),
    "xcaf/config.xcaf": documents(
      head("mcp", "db", "command: node\nargs: [.claude/skills/deploy/scripts/serve.cjs]\nenv: {KEY: '${env.KEY}'}"),
      head("mcp", "plain", "command: serve\nargs: [--fast]\nenv: {MODE: test}"),
      head("mcp", "web", "url: https://example.com/mcp\nheaders: {X-Team: shop}"),
      head("mcp", "keyed", "url: https://example.com/mcp\nheaders: {Authorization: '${env.KEY}'}"),
    ),
    "xcaf/skills/deploy/scripts/serve.cjs": SAY_PLACE,
    "xcaf/skills/quiet/skill.xcaf": withBody(
      "skill",
      "quiet",
      "$${var.x}",
      "description: 'A: b'\ndisable-model-invocation: true",
    ),
    "xcaf/hooks/default/hooks.xcaf": head(
      "hooks",
      "default",
      `artifacts: [say.sh]\nevents: {Stop: [{hooks: [{command: 'sh "$XCAF_PROJECT_DIR"/.xcaf/hooks/say.sh done'}]}]}`,
    ),
    "xcaf/hooks/default/say.sh": SAY_ROOT,
  };

  test("is a pack with all that the plugin carried, whose hook and server run", async () => {
    const { tree } = await exported(sources);
    const project = installed(tree);
    const carried = Object.keys(tree).filter((path) => /^(agents|skills|commands)\//.test(path));
    expect([carried.length, project.pack.notes]).toEqual([7, []]);
    for (const path of carried) expect(readMarkdown(project.read(`.claude/${path}`))).toEqual(readMarkdown(tree[path]));
    const { db, ...others } = JSON.parse(tree[".mcp.json"]).mcpServers;
    for (const [name, server] of Object.entries(others))
      expect(project.pack.claimed(".mcp.json", name)).toEqual([server]);
    expect(project.pack.claimed(".mcp.json", "db")).toMatchObject([{ env: db.env }]);
    expect([project.hook(), project.server("db").status]).toEqual([`${project.copy} done`, 3]);
  });

  test("carries the files of the project's own packs", async () => {
    const inner = {
      "hooks/hooks.json": JSON.stringify({ hooks: { Stop: runs('sh "${CLAUDE_PLUGIN_ROOT}/say.sh"') } }),
      ".mcp.json": JSON.stringify({ db: { command: "node", args: ["serve.cjs"], cwd: "${CLAUDE_PLUGIN_ROOT}" } }),
      "commands/say.md": "Run ${CLAUDE_PLUGIN_ROOT}/say.sh",
      "say.sh": SAY_ROOT.replace(/^#.*/, ""),
      "serve.cjs": SAY_PLACE.replace(/^#.*/, ""),
    };
    const { tree } = await exported({
      "project.xcaf": head("project", "p", `packs: [{source: ../inner, allow: "${digestOf(packFiles(inner))}"}]`),
      ...Object.fromEntries(Object.entries(inner).map(([path, text]) => [`../inner/${path}`, text])),
    });
    expect(tree["commands/say.md"]).toContain("Run ${CLAUDE_PLUGIN_ROOT}/.xcaf-packs/inner/say.sh");
    const project = installed(tree);
    const copy = `${project.copy}/.xcaf-packs/inner`;
    expect([project.hook(), project.server("db").cwd]).toEqual([copy, copy]);
  });

  test("as an Agent Plugins package holds what the standard allows, names the rest, and is a pack", async () => {
    const { tree, said } = await exported(
      { ...sources, "project.xcaf": head("project", "My Kit!", "author: Acme") },
      "agent-plugins",
    );
    expect(JSON.parse(tree["plugin.json"])).toEqual({ ...STANDARD, name: "my-kit", author: { name: "Acme" } });
    expect(JSON.parse(tree["mcp.json"])).toEqual({
      $schema: "https://agent-plugins.org/schemas/1.0.0/mcp.schema.json",
      mcpServers: {
        plain: { type: "stdio", command: "serve", args: ["--fast"], env: { MODE: "test" } },
        web: { type: "streamable-http", url: "https://example.com/mcp", headers: { "X-Team": "shop" } },
      },
    });
    expect(said).toMatch(/agent "worker".*the hooks.*`disable-model-invocation` of.*server "db" \(.*server "keyed" \(/);

    const pack = compiledPack(tree);
    expect([pack.resources, pack.notes]).toEqual([["mcp plain", "mcp web", "skill deploy", "skill quiet"], []]);
    expect(pack.output(".claude/skills/quiet/SKILL.md")).toMatch(/A: b.*\n\$\{var\.x\}/s);
    expect(pack.output(".claude/skills/deploy/scripts/serve.cjs")).toBe(SAY_PLACE);
    expect(pack.claimed(".mcp.json", "plain")[0].args.slice(-2)).toEqual(["serve", "--fast"]);
  });
});
