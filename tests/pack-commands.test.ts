// `xcaf pack`: what may be typed, how project.xcaf is edited, consent, and what is printed.
import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { codes, head, withBody } from "./support/cli.js";
import { consumer, hookFile, pluginFiles, skillFile, upstream } from "./support/git-packs.js";
import { below } from "./support/packs.js";

const ON_TERMINAL = "process.stdin.isTTY = process.stdout.isTTY = true;";

test("add takes owner/repo and the address of a page, and writes a git URL", async () => {
  const origin = upstream("tools", { ...skillFile("tools"), ...below("my plugin", pluginFiles("inner")) });
  origin.git("branch", "release/1");
  const [hub, lab] = ["https://github.com/acme/tools", "https://gitlab.example/acme/team/tools"];
  const rewrites = [hub, `${hub}.git`, `${lab}.git`].map((url) => `insteadOf = ${url}\n`).join("");
  const project = consumer({}, `[url "${origin.url}"]\n${rewrites}`);
  for (const [typed, source, path] of [
    ["acme/tools", `${hub}.git`],
    ["github:acme/tools.git#main", `${hub}.git#main`],
    ["acme/tools/skills/tools#release/1", `${hub}.git#release/1`, "skills/tools"],
    ["github.com/acme/tools", hub],
    [` ${hub}/?tab=readme-ov-file#readme\n`, hub],
    [`git+${hub}.git`, `${hub}.git`],
    [`${hub}/tree/release/1/my%20plugin`, `${hub}.git#release/1`, "my plugin"],
    [`${hub}/blob/main/skills/tools/SKILL.md?plain=1#L3`, `${hub}.git#main`, "skills/tools"],
    [`${hub}/blob/HEAD/my%20plugin/.claude-plugin/plugin.json`, `${hub}.git`, "my plugin"],
    [`${hub}/tree/${origin.tip()}`, `${hub}.git#${origin.tip()}`],
    [`${lab}/-/tree/main/skills/tools?ref_type=heads`, `${lab}.git#main`, "skills/tools"],
  ]) {
    const [pack] = (await project.add(typed, { dryRun: true })).packs;
    expect([pack.source, pack.path], typed).toEqual([source, path]);
  }
  expect(Object.keys(project.tree())).toEqual(["project.xcaf"]);
});

test("add takes a folder from the working folder, and writes its path from the root", async () => {
  const project = consumer({ "src/a": "", ...below("packs/tools", skillFile("tools")) });
  expect((await project.add("../packs/tools/", { cwd: project.at("src") })).packs[0].source).toBe("./packs/tools");
});

test("add warns of an entry of `only` that matches nothing", async () => {
  const { diagnostics } = await consumer(below("../a", skillFile("triage"))).add("../a", { only: ["skill:tirage"] });
  expect(diagnostics).toMatchObject([{ code: "PACK_ITEM_UNKNOWN", remedy: expect.stringContaining("skill:triage") }]);
});

describe("project.xcaf keeps its comments and its layout", () => {
  const start = '# Top\nkind: project\nversion: "1.0"\nname: p   # Name\n';
  const packs = { ...below("../a", pluginFiles("a")), ...below("../b", pluginFiles("b")) };
  const commentsIn = (text) => text.match(/#.*/g).sort();

  test.each([
    ["no list", `${start}targets:\n  - claude # One\n\n# End\n`],
    ["a block list", `${start}packs: # List\n  # First\n  - source: ../a # A\n  # After\ntargets: [claude]\n`],
    ["a list with no indent", `${start}packs:\n- name: a # A\n  source: "../a"\n\n# After\n`],
    ["a flow list", `${start}packs: [{source: ../a}] # List\n`],
    ["a flow list on several lines", `${start}packs: [ # List\n  {source: ../a}, # A\n]\n`],
    ["lines of dashes around it", `---\n${start}---\n`],
    ["a second document", `${start}\n---\n${head("blueprint", "b", "# Second")}`],
    ["a byte order mark and CRLF", `\ufeff${start}`.replaceAll("\n", "\r\n")],
  ])("with %s", async (_, text) => {
    const project = consumer({ "project.xcaf": text, ...packs });
    await project.add("../b", { only: ["*", "!rule:{a,b}"] });
    await project.allow("b");
    expect((await project.packs("b"))[0].consent).toBe("given");
    expect(commentsIn(project.read("project.xcaf"))).toEqual(commentsIn(text));
    await project.removePack("b");
    expect(project.read("project.xcaf")).toBe(text);

    if (!text.includes("../a")) return;
    await project.allow("a");
    await project.removePack("a");
    expect([await project.packs(), commentsIn(project.read("project.xcaf"))]).toEqual([[], commentsIn(text)]);
  });

  test.each([
    ["packs: [] # None\n"],
    ["packs: # None\n"],
    ["targets: [claude] # No line break"],
    ["packs: [\n  {source: ../a} # A\n]\n"],
    ["packs: [\n  {source: ../a, # A\n   name: a},\n  {source: ../a, name: c, only: ['!*']} # C\n]\n"],
  ])("with %j", async (list) => {
    const project = consumer({ "project.xcaf": start + list, ...packs });
    await project.add("../b");
    for (const { name } of await project.packs()) expect((await project.removePack(name)).ok).toBe(true);
    expect([await project.packs(), commentsIn(project.read("project.xcaf"))]).toEqual([[], commentsIn(start + list)]);
  });

  test("and is made if there is none", async () => {
    const project = consumer({ "xcaf/rules/r.xcaf": withBody("rule", "r", "Rule."), ...packs });
    project.remove("project.xcaf");
    await project.add("../a");
    expect((await project.packs()).map(({ name }) => name)).toEqual(["a"]);
  });
});

describe("consent", () => {
  const hooksIn = (project) => (project.has(".claude/settings.json") ? project.read(".claude/settings.json") : "");

  test.each(
    ["git", "npm", "folder"].flatMap((kind) => [
      [kind, "hook", hookFile("${CLAUDE_PLUGIN_ROOT}/check.sh --changed")],
      [kind, "script", { "check.sh": "changed" }],
    ]),
  )("for a %s pack is needed again after its %s changes", async (kind, _, change) => {
    const origin = upstream("tools", pluginFiles("tools"));
    const folder = kind === "npm" ? "node_modules/tools" : "tools";
    const project = consumer(kind === "git" ? {} : below(folder, pluginFiles("tools")));
    await project.add({ git: origin.url, npm: "npm:tools", folder: "./tools" }[kind]);
    const afterApply = async () => [
      codes((await project.switchTo()).diagnostics),
      hooksIn(project).includes("check.sh"),
      project.has(".xcaf-packs"),
    ];
    expect(await afterApply()).toEqual([["PACK_NOT_ALLOWED"], false, false]);
    await project.allow("tools");
    expect(await afterApply()).toEqual([[], true, true]);

    if (kind === "git") origin.write(change).commit();
    else project.write(below(folder, change));
    expect((await project.update()).packs[0].consent).toBe("lapsed");
    expect(await afterApply()).toEqual([["PACK_CONSENT_LAPSED"], false, false]);
    await project.allow("tools");
    expect(await afterApply()).toEqual([[], true, true]);
    expect(Object.values(project.outputs()).filter((text) => text.includes("changed"))).not.toEqual([]);
  });

  async function withHook(files = pluginFiles("tools")) {
    const project = consumer(below("../tools", files));
    await project.add("../tools");
    return project;
  }

  test("is given by no other flag, and by no digest but the pack's", async () => {
    const project = await withHook();
    for (const [line, code] of [
      ["pack allow tools -y", 1],
      ["pack allow tools --json", 1],
      ["pack allow tools --force", 1],
      [`pack allow tools --digest sha256:${"0".repeat(64)}`, 1],
      ["apply -y --force", 0],
      ["init -y --upgrade --allow-commands", 0],
      ["import -y", 0],
      ["apply -y --force", 0],
    ]) {
      const result = await project.xcaf(line, { preload: ON_TERMINAL, input: "y\n" });
      expect(result.code, line + result.stderr).toBe(code);
      expect(project.read("project.xcaf") + hooksIn(project), line).not.toMatch(/sha256|check\.sh/);
    }
    expect(hooksIn(project)).toContain("xcaf use");
  });

  test.each([
    ["y\n", "given"],
    ["\n", "needed"],
    ["", "needed"],
  ])("is asked for after the command is shown, and the answer %j leaves it %s", async (input, consent) => {
    const project = await withHook();
    const { code, stdout } = await project.xcaf("pack allow tools", { preload: ON_TERMINAL, input });
    expect(stdout).toMatch(/check\.sh.*Digest: sha256:.*\[y\/N\]/s);
    expect([code, (await project.packs())[0].consent]).toEqual([0, consent]);
  });

  test("with no terminal is given by the command that the error names, and can be taken back", async () => {
    const project = await withHook();
    const before = project.listing();
    const { stdout, stderr } = await project.xcaf("pack allow tools", { input: "y\n" });
    expect([stdout.includes("check.sh"), project.listing()]).toEqual([true, before]);
    await project.xcaf(/`xcaf (.*)`/.exec(stderr)[1]);
    expect((await project.packs())[0].consent).toBe("given");
    await project.xcaf("pack allow tools --revoke");
    expect(project.listing()).toEqual(before);
  });

  test("is shown with what `only` leaves out, since it would cover that too", async () => {
    const project = await withHook({
      ...pluginFiles("tools"),
      ".mcp.json": '{"mcpServers": {"db": {"command": "serve"}}}',
    });
    project.append("project.xcaf", '    only: ["!mcp:db"]\n');
    const { stdout } = await project.xcaf("pack allow tools");
    expect(stdout).toMatch(/hooks:default runs .*mcp:db, once `only` takes it, .*serve/s);
  });

  test("is shown with nothing that a terminal would obey or hide", async () => {
    const hiding = "\u001b[2K\r\u009b1A\u202e\u200b";
    const files = (word) => ({
      ".claude-plugin/plugin.json": JSON.stringify({ name: "tools", description: hiding }),
      ...hookFile(`${word}${hiding}\n  Digest: forged`),
      ...skillFile("tools", `${word}${hiding}`),
      [`skills/tools/${word}\u202e.md`]: "",
    });
    const origin = upstream("tools", files("first"));
    const project = consumer();
    const printed = [await project.xcaf(["pack", "add", origin.url])];
    origin.write(files("second")).git("add", "-A");
    origin.git("commit", "-qm", `Subject${hiding}`);
    for (const line of ["update --dry-run", "update --diff", "list tools", "allow tools"])
      printed.push(await project.xcaf(`pack ${line}`));
    for (const { stdout, stderr } of printed) expect(stdout + stderr).not.toMatch(/[^\P{C}\n]/u);
    expect(printed.at(-1).stdout).toContain(String.raw`second\u{1b}[2K\u{d}\u{9b}1A\u{202e}\u{200b}\n  Digest: forged`);
  });
});

test("nothing of a pack is run or loaded, and only add, install and update start git", async () => {
  const project = consumer({ "xcaf/b.xcaf": head("blueprint", "b", 'rules: ["*"]') });
  const marker = project.at("../ran");
  const code = `require("node:fs").writeFileSync(${JSON.stringify(marker)}, "");`;
  const filesOf = (name) => ({
    "package.json": JSON.stringify({ main: "index.cjs", exports: "./index.cjs", scripts: { prepare: "node ." } }),
    "index.cjs": code,
    ".gitattributes": "* filter=marking\n",
    "project.xcaf": head("project", name, "adapters: [./xcaf/adapter.cjs]"),
    "xcaf/adapter.cjs": code,
    "xcaf/r.xcaf": withBody("rule", name, `Rule of ${name}.`),
    "xcaf/h.xcaf": head("hooks", "default", `events: {Stop: [{hooks: [{command: "touch '${marker}'"}]}]}`),
  });
  const origin = upstream("fetched", filesOf("fetched"));
  project.append("../home/.gitconfig", `[filter "marking"]\nsmudge = touch '${marker}'\n`);
  project.write({ ...below("node_modules/installed", filesOf("installed")), ...below("../local", filesOf("local")) });
  for (const source of [origin.url, "npm:installed", "../local"]) await project.add(source);
  for (const { name } of await project.packs()) await project.allow(name);

  project.write({
    "../bin/git": `#!/bin/sh\necho "$@" >> '${project.at("../git-calls")}'\nexit 1\n`,
    "../git-calls": "",
  });
  chmodSync(project.at("../bin/git"), 0o755);
  const env = { ...project.env, PATH: project.at("../bin") };
  for (const line of ["apply", "use b", "pack list", "pack install"])
    expect((await project.xcaf(line, { env })).code, line).toBe(0);
  project.remove(".xcaffold/packs");
  for (const line of ["apply", "use b"]) expect((await project.xcaf(line, { env })).code, line).toBe(1);
  const reply = execFileSync(
    process.execPath,
    [project.at(".claude/hooks/xcaf-relay.cjs"), "claude", "PreToolUse", "1/1"],
    {
      env: { ...env, CLAUDE_CODE_SESSION_ID: "s" },
      input: JSON.stringify({ session_id: "s", tool_input: { prompt: "[blueprint: b]\nGo." } }),
    },
  );
  expect(JSON.parse(reply).hookSpecificOutput.updatedInput.prompt).toContain("[blueprint: b]");
  expect([project.has("../ran"), project.read("../git-calls")]).toEqual([
    false,
    expect.not.stringContaining("--git-dir="),
  ]);
  await project.xcaf("pack install", { env });
  expect(project.read("../git-calls")).toContain("--git-dir=");
});

test("each subcommand prints one JSON object and nothing else, also when it fails", async () => {
  const origin = upstream("tools", pluginFiles("tools"));
  const project = consumer();
  async function json(line) {
    const { code, stdout, stderr } = await project.xcaf(`pack ${line} --json`);
    const result = JSON.parse(stdout);
    expect([stderr, code, Object.keys(result)]).toEqual([
      "",
      result.ok ? 0 : 1,
      ["ok", "packs", "changed", "diagnostics"],
    ]);
    return result;
  }
  const from = origin.tip();
  expect(await json(`add ${origin.url} --only skill:tools,hooks:*`)).toEqual({
    ok: true,
    changed: ["xcaf.lock", "project.xcaf"],
    diagnostics: [],
    packs: [
      {
        name: "tools",
        source: origin.url,
        installed: true,
        commit: from,
        digest: expect.stringMatching(/^sha256:/),
        form: "a Claude Code plugin",
        items: [
          { kind: "hooks", name: "default", state: "used" },
          { kind: "skill", name: "tools", description: "Does tools.", state: "used" },
        ],
        consent: "needed",
        needsConsent: expect.arrayContaining([expect.objectContaining({ source: "pack:tools/hooks/hooks.json" })]),
        leftOut: [],
        action: "added",
      },
    ],
  });
  project.remove(".xcaffold");
  expect(await json("list")).toMatchObject({ ok: false, packs: [{ installed: false }] });
  expect(await json("install")).toMatchObject({ changed: [], packs: [{ action: "fetched" }] });
  origin.write(skillFile("tools", "Newer.")).commit();
  const [{ update, digest }] = (await json("update --diff")).packs;
  expect(update).toMatchObject({ from, files: [{ action: "update", diff: expect.stringContaining("+Newer.") }] });
  expect(await json(`allow tools --digest ${digest}`)).toMatchObject({
    packs: [{ action: "allowed", consent: "given" }],
  });
  expect(await json("remove tools")).toMatchObject({ changed: ["project.xcaf", "xcaf.lock"] });
  for (const line of ["remove", "allow", "update", "list"])
    expect(codes((await json(`${line} tools`)).diagnostics)).toEqual(["PACK_NOT_LISTED"]);
});
