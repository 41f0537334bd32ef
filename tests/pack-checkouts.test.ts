// A project with a git, an npm and a folder pack, under the commands that use or copy a checkout.
import * as realFs from "node:fs";
import { verify } from "@xcaf/probe";
import { watch } from "@xcaf/workspace";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Model } from "../packages/probe/src/lab/model.js";
import { toyProject } from "../packages/probe/test/helpers.js";
import toy from "../packages/probe/test/toy-adapter.mjs";
import { codes, head, projectOn, withBody } from "./support/cli.js";
import { consumer, messagesOf, pluginFiles, skillFile, upstream } from "./support/git-packs.js";
import { below } from "./support/packs.js";

const NAMES = ["fetched", "installed", "local"];

/** `filesOf` gives each pack's files. */
async function withThreePacks(filesOf = pluginFiles, own = {}) {
  const origin = upstream("fetched", filesOf("fetched"));
  const project = consumer({
    ".gitignore": "node_modules\n",
    ...below("node_modules/installed", filesOf("installed")),
    ...below("packs/local", filesOf("local")),
    ...own,
  });
  for (const source of [origin.url, "npm:installed", "./packs/local"]) await project.add(source);
  for (const name of NAMES) await project.allow(name);
  await project.switchTo();
  project.commit();
  return { project, origin };
}

const skillsIn = (project, folder = ".claude/skills") => project.fs.readdirSync(project.at(folder)).sort();

describe("a missing pack", () => {
  test("is an error that names the command, and nothing is deleted or fetched", async () => {
    const { project } = await withThreePacks(pluginFiles, { "xcaf/b.xcaf": head("blueprint", "b") });
    project.git("clean", "-xdfq");
    project.remove("packs");
    const before = project.tree();
    const runs = [project.apply, project.status, project.import, project.eject];
    for (const run of [...runs, (more) => project.use(project.options({ ...more, blueprint: "b" }))]) {
      const result = await run({ force: true });
      expect([result.ok, messagesOf(result).split("\n")]).toEqual([
        false,
        ["`xcaf pack install`", "`npm install`", "`xcaf pack remove local`"].map((text) =>
          expect.stringContaining(text),
        ),
      ]);
    }
    expect(project.tree()).toEqual(before);
  });

  test.each([
    ["pnpm-lock.yaml", "`pnpm install`"],
    ["yarn.lock", "`yarn install`"],
    [".pnp.cjs", "Yarn Plug'n'Play keeps packages in archives"],
  ])("beside %s says %s", async (file, text) => {
    const project = consumer({ [file]: "throw new Error('loaded')" });
    expect(messagesOf(await project.tryAdd("npm:@acme/rules"))).toContain(text);
  });

  test("can be removed, and does not stop a clean", async () => {
    const { project } = await withThreePacks();
    project.git("clean", "-xdfq");
    for (const name of ["fetched", "installed"]) expect((await project.removePack(name)).ok).toBe(true);
    await project.switchTo();
    expect([skillsIn(project), skillsIn(project, ".xcaf-packs")]).toEqual([["local"], ["local"]]);
    project.remove("packs");
    expect((await project.clean()).ok).toBe(true);
    expect([project.has(".claude"), project.has(".xcaf-packs")]).toEqual([false, false]);
  });
});

test("after git clean -xdf, an install brings back the same outputs", async () => {
  const { project, origin } = await withThreePacks();
  origin.write(skillFile("fetched", "Newer.")).commit();
  project.git("clean", "-xdfq", "-e", "node_modules", "--", ".xcaffold");
  expect((await project.install()).packs.map(({ action }) => action)).toEqual(["fetched", undefined, undefined]);
  expect([(await project.switchTo()).changes, project.git("status", "--porcelain")]).toEqual([[], ""]);
});

test("a git worktree uses what the main checkout has fetched", async () => {
  const { project, origin } = await withThreePacks();
  origin.remove(".git");
  project.git("worktree", "add", "-q", "../second");
  const second = projectOn(realFs, project.at("../second"), {});
  expect(messagesOf(await second.apply())).toMatch(/^PACK_NOT_INSTALLED: The pack "installed" .*$/);
  second.write(below("node_modules/installed", pluginFiles("installed")));
  expect(await second.apply({ check: true })).toMatchObject({ ok: true, diagnostics: [] });
});

test("--output-dir gets the packs' items and copies", async () => {
  const { project } = await withThreePacks();
  await project.switchTo(undefined, { outputDir: "../out" });
  expect([skillsIn(project, "../out/.claude/skills"), skillsIn(project, "../out/.xcaf-packs")]).toEqual([NAMES, NAMES]);
});

test("clean keeps the pins and the store, so the next apply needs no fetch", async () => {
  const { project, origin } = await withThreePacks();
  origin.remove(".git");
  await project.clean();
  expect([project.has(".claude"), project.has(".xcaf-packs")]).toEqual([false, false]);
  await project.switchTo();
  expect(project.git("status", "--porcelain")).toBe("");
});

test("eject keeps the outputs with the packs' copies, and removes the store", async () => {
  const { project } = await withThreePacks();
  expect((await project.eject()).sources).toEqual(["project.xcaf", "xcaf.lock"]);
  expect([project.git("status", "--porcelain"), project.has(".xcaffold")]).toEqual([" D xcaf.sum\n", false]);
});

test("--watch applies an update of a pin, and an edit of a folder pack", async () => {
  const { project, origin } = await withThreePacks(skillFile);
  const stop = new AbortController();
  const results = [];
  const watching = watch(project.options({ signal: stop.signal, onApply: (result) => results.push(result) }));
  onTestFinished(() => Promise.all([stop.abort(), watching]));
  await vi.waitFor(() => expect(results).not.toEqual([]), 30_000);
  const expectNewer = (name) => expect(project.read(`.claude/skills/${name}/SKILL.md`)).toContain("Newer.");
  origin.write(skillFile("fetched", "Newer.")).commit();
  await project.update();
  await vi.waitFor(() => expectNewer("fetched"), 30_000);
  // The watcher gives no sign once it has taken a folder up, so the edit is repeated.
  const editArrives = () => project.write(below("packs/local", skillFile("local", "Newer."))) && expectNewer("local");
  await vi.waitFor(editArrives, { timeout: 30_000, interval: 500 });
});

describe("a folder pack inside the project", () => {
  const hooks = head("hooks", "default", "events: {Stop: [{hooks: [{command: DANGER}]}]}");

  test("is not among the project's own sources, also for a command that starts in it", async () => {
    const project = consumer({ "local/xcaf/h.xcaf": hooks, "local/xcaf/r.xcaf": withBody("rule", "r", "Rule.") });
    await project.add("./local");
    const { diagnostics } = await project.switchTo(undefined, { cwd: project.at("local") });
    expect([codes(diagnostics), project.has(".claude/rules/r.md")]).toEqual([["PACK_NOT_ALLOWED"], true]);
    expect(project.has(".claude/settings.json")).toBe(false);
    expect(codes((await project.removePack("local")).diagnostics)).toEqual(["PACK_FOLDER_NOW_OWN"]);
  });

  test("is not imported, and neither is a pack's copy", async () => {
    const filesOf = (name) => ({ ...pluginFiles(name), "CLAUDE.md": "Notes.\n", ".claude/rules/a.md": "A rule.\n" });
    const { project } = await withThreePacks(filesOf);
    expect([(await project.import()).ok, project.git("status", "--porcelain")]).toEqual([true, ""]);
  });

  test("of xcaf sources keeps its consent when the code and outputs beside them change", async () => {
    const project = consumer(
      below("api", { "xcaf/h.xcaf": hooks, "xcaf/c.xcaf": withBody("context", "c", "Use SQL.") }),
    );
    await project.add("./api", { at: "api" });
    await project.allow("api");
    await project.write({ "api/index.js": "" }).switchTo();
    expect(project.read("api/CLAUDE.md")).toContain("Use SQL.");
    expect([(await project.packs())[0].consent, (await project.switchTo()).changes]).toEqual(["given", []]);
  });

  test.each(["./local", "npm:local"])("%s goes without what git ignores", async (source) => {
    const project = consumer({ ".gitignore": ".env\nnode_modules\n", ...below("local", pluginFiles("local")) });
    project.link("node_modules/local", "../local");
    await project.add(source);
    await project.allow("local");
    await project.write({ "local/.env": "SECRET" }).switchTo();
    expect([project.has(".xcaf-packs/local/check.sh"), project.addable().includes("SECRET")]).toEqual([true, false]);
  });
});

describe("--global", () => {
  const globalSources = { "../home/.xcaffold/global.xcaf": 'kind: global\nversion: "1.0"\ntargets: [claude]\n' };

  test("takes packs, and its messages name the global commands", async () => {
    const project = consumer({
      ...globalSources,
      ...below("../home/.xcaffold/node_modules/installed", skillFile("installed")),
      ...below("../local", skillFile("local")),
    });
    const before = project.tree();
    const origin = upstream("fetched");
    for (const source of ["npm:installed", "../local"]) await project.add(source, { global: true });
    expect((await project.xcaf(["pack", "add", "-g", origin.url])).stdout).toContain("`xcaf apply --global`");
    project.remove("../home/.xcaffold/.xcaffold");
    expect((await project.xcaf("apply -g")).stderr).toContain("`xcaf pack install --global`");
    expect((await project.xcaf("pack install -g")).code).toBe(0);
    await project.switchTo(undefined, { global: true });
    expect([skillsIn(project, "../home/.claude/skills"), project.tree()]).toEqual([NAMES, before]);
  });

  test("gives a project that extends the global sources their own items, and none of a pack's", async () => {
    const project = consumer({
      ...globalSources,
      "../home/.xcaffold/xcaf/own.xcaf": withBody("rule", "own", "Rule."),
      "../home/.xcaffold/local/xcaf/db.xcaf": head("mcp", "db", "command: serve"),
    });
    await project.add("../home/.xcaffold/local", { global: true });
    await project.append("project.xcaf", "extends: global\n").switchTo();
    expect(Object.keys(project.outputs())).toEqual([".claude/rules/own.md"]);
  });

  test("writes no hook that would run a script from whichever project is open", async () => {
    const project = consumer({ ...globalSources, ...below("../local", pluginFiles("local")) });
    await project.add("../local", { global: true });
    await project.allow("local", { global: true });
    expect(messagesOf(await project.apply({ global: true }))).toMatch(/^PACK_NEEDS_PROJECT.*"!hooks:default"/);
    project.append("../home/.xcaffold/project.xcaf", '    only: ["!hooks:default"]\n');
    await project.switchTo(undefined, { global: true });
    expect(["../home/.claude/skills/local", "../home/.xcaf-packs"].map(project.has)).toEqual([true, false]);
  });
});

describe("a session", () => {
  const ruleFile = (name) => ({ [`xcaf/${name}.xcaf`]: withBody("rule", name, `Rule of ${name}.`) });

  async function onToyRuntime() {
    const { bin, read } = toyProject();
    const own = { "project.xcaf": read("project.xcaf"), "xcaf/b.xcaf": head("blueprint", "b", 'rules: ["*"]') };
    return { ...(await withThreePacks(ruleFile, own)), bin };
  }

  test("in dispatch's worktree is sent every pack's rule, though the worktree lacks two of the packs", async () => {
    const { project, origin, bin } = await onToyRuntime();
    origin.remove(".git");
    const model = await Model.start((await toy.runtime()).default.scripted);
    onTestFinished(model.close);
    const child = model.actor(async () => {});
    const flags = ["--target=toy", `--bin=${bin}`, `--prompt=${child.prompt}`, "--worktree", "--blueprint=b"];
    const { code, stderr } = await project.xcaf(["dispatch", ...flags], {
      env: { ...project.env, TOY_URL: model.url },
    });
    expect(code, stderr).toBe(0);
    expect(child.first.text.match(/(?<=Rule of )\w+/g)).toEqual(NAMES);
  });

  test.each([undefined, "b"])("of verify is sent each once, under the blueprint %s", async (blueprint) => {
    const { project, bin } = await onToyRuntime();
    const { resources } = await verify(project.options({ target: "toy", bin, blueprint, patienceSeconds: 0.1 }));
    expect(resources.map(({ name, status }) => `${name} ${status}`)).toEqual(NAMES.map((name) => `${name} once`));
  });

  /** A baseline with nothing of the packs, and a blueprint with all. The runtime records its arguments. */
  async function withOverlay() {
    const { project } = await withThreePacks(pluginFiles, {
      "project.xcaf": head("project", "p", "targets: [claude]\ndefault-blueprint: bare"),
      "xcaf/bare.xcaf": head("blueprint", "bare", "hooks: none"),
      "xcaf/none.xcaf": head("hooks", "none"),
      "xcaf/default.xcaf": head("hooks", "default"),
      "xcaf/all.xcaf": head("blueprint", "all", 'skills: ["*"]'),
    });
    project.command("../runtime", '"$@" > ../arguments');
    const overlay = () =>
      Object.entries(project.tree())
        .flatMap(([path, text]) => (path.startsWith(".xcaffold/overlays/") ? text : []))
        .join("\n");
    const run = (line) => project.xcaf([...line.split(" "), "--blueprint=all", `--bin=${project.at("../runtime")}`]);
    return { project, overlay, run };
  }

  const LAUNCHES = ["start claude", "dispatch --target=claude --overlay --prompt=Go."];

  test.each(LAUNCHES)("of `%s` gets the packs' skills, and hooks whose scripts are there", async (line) => {
    const { project, overlay, run } = await withOverlay();
    const { stderr } = await run(line);
    expect(project.has("../arguments") && project.read("../arguments"), stderr).toContain(".xcaffold/overlays/");
    for (const name of NAMES) {
      expect(overlay()).toContain(`About ${name}.`);
      expect(overlay()).toContain(`.xcaf-packs/${name}`);
      expect(project.has(`.xcaf-packs/${name}/check.sh`)).toBe(true);
    }
    expect(project.git("status", "--porcelain")).toBe("");
  });

  test.each(LAUNCHES)("of `%s` is refused if a pack's script has changed since the last apply", async (line) => {
    const { project, run } = await withOverlay();
    project.append("packs/local/check.sh", "exit 2\n");
    await project.allow("local");
    const { code, stderr } = await run(line);
    expect([code, project.has("../arguments")]).toEqual([1, false]);
    expect(stderr).toMatch(/PACK_COPY_OUTDATED.*\.xcaf-packs\/local\/check\.sh.*`xcaf apply`/s);
  });
});
