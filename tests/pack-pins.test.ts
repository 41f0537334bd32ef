// Git packs and xcaf.lock, against repositories that each test makes.
import { chmodSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { codes, head } from "./support/cli.js";
import { inGit } from "./support/git.js";
import { consumer, messagesOf, pluginFiles, skillFile, upstream, withPackCommands } from "./support/git-packs.js";
import { below } from "./support/packs.js";

const SKILL = ".claude/skills/tools/SKILL.md";
const moveOn = (origin, name = "tools") => origin.write(skillFile(name, "Newer text.")).commit();

function rewriteHistory(origin) {
  origin.write(skillFile("tools", "Newer text.")).git("commit", "-qa", "--amend", "-m", "Rewritten");
  origin.git("branch", "-D", "main");
}

function dropUnreachable(origin) {
  origin.git("reflog", "expire", "--expire=now", "--all");
  origin.git("gc", "-q", "--prune=now");
}

/** A project that has committed its sources, with a pack from the branch `stable`. */
async function pinned(gitConfig) {
  const origin = upstream("tools");
  origin.git("checkout", "-qb", "stable");
  const project = consumer({}, gitConfig);
  await project.add(`${origin.url}#stable`);
  project.commit();
  return { origin, project };
}

describe("a clone gets the pinned bytes", () => {
  function deleteBranch(origin) {
    origin.git("checkout", "-q", "main");
    moveOn(origin).git("branch", "-D", "stable");
  }

  test.each([
    ["a new commit", moveOn],
    ["a force-push", rewriteHistory],
    ["the branch is deleted", deleteBranch],
    ["a new commit, from a server that gives no commit by its id", moveOn, "[protocol]\nversion = 0\n"],
  ])("after %s", async (_, change, gitConfig) => {
    const { origin, project } = await pinned(gitConfig);
    change(origin);
    const clone = project.clone("clone");
    expect(await clone.install()).toMatchObject({ ok: true, changed: [], packs: [{ action: "fetched" }] });
    expect(clone.git("status", "--porcelain")).toBe("");
    await clone.switchTo();
    expect(clone.read(SKILL)).toContain("About tools.");
  });

  test("or an error, if the commit is gone", async () => {
    const { origin, project } = await pinned();
    rewriteHistory(origin);
    dropUnreachable(origin);
    const clone = project.clone("clone");
    expect(messagesOf(await clone.install())).toMatch(/^PACK_PIN_BROKEN: .* no longer has .*`xcaf pack update tools`/);
    expect(clone.git("status", "--porcelain")).toBe("");
    const { ok, packs } = await clone.update("tools");
    expect([ok, packs[0].commit, packs[0].update.files]).toEqual([true, origin.tip(), undefined]);
  });

  test("or an error, if the lock's digest is not theirs", async () => {
    const { project } = await pinned();
    project.edit("xcaf.lock", (text) => text.replace(/sha256:\w+/, `sha256:${"0".repeat(64)}`));
    expect(codes((await project.apply()).diagnostics)).toEqual(["PACK_NOT_INSTALLED"]);
    expect(codes((await project.install()).diagnostics)).toEqual(["PACK_PIN_BROKEN"]);
  });

  test("with core.autocrlf, and keeps the consent for a git and a folder pack", async () => {
    const origin = upstream("tools", { ...pluginFiles("tools"), ".gitattributes": "* text eol=crlf\n" });
    const project = consumer(below("local", pluginFiles("local")));
    for (const source of [origin.url, "./local"]) await project.add(source);
    for (const name of ["tools", "local"]) await project.allow(name);
    project.commit();
    await project.switchTo();
    moveOn(origin);

    const clone = withPackCommands(project.clone("clone", "-c", "core.autocrlf=true"), "[core]\nautocrlf = true\n");
    for (const path of ["project.xcaf", "xcaf.lock", "local/check.sh"]) expect(clone.read(path)).toContain("\r\n");
    expect(await clone.install({ frozen: true })).toMatchObject({ ok: true, changed: [] });
    expect((await clone.switchTo()).diagnostics).toEqual([]);
    for (const path of [SKILL, ".xcaf-packs/tools/check.sh", ".xcaf-packs/local/check.sh", "xcaf.sum"])
      expect(clone.read(path)).toBe(project.read(path));

    await clone.update("tools");
    await clone.allow("tools");
    await clone.add(upstream("more").url);
    await clone.removePack("more");
    expect(clone.listing().join("")).not.toMatch(/(?<!\r)\n/);
    expect(clone.git("diff", "--numstat")).toBe("1\t1\tproject.xcaf\n2\t2\txcaf.lock\n");
  });

  test("with their executable bits, and binary files whole", async () => {
    const bytes = Buffer.from([0, 13, 10, 255]);
    const files = { "skills/tools/run.sh": "#!/bin/sh\n", "skills/tools/a.bin": bytes };
    const origin = upstream("tools", { ...skillFile("tools"), ...files });
    chmodSync(origin.at("skills/tools/run.sh"), 0o755);
    origin.commit();
    const project = consumer();
    await project.add(origin.url);
    await project.switchTo();
    const at = (name) => project.at(`.claude/skills/tools/${name}`);
    expect(["run.sh", "a.bin"].map((name) => statSync(at(name)).mode & 0o100)).toEqual([0o100, 0]);
    expect(project.fs.readFileSync(at("a.bin"))).toEqual(bytes);
  });
});

describe("a ref", () => {
  test("may be a tag, an annotated tag or a commit, and one that reads as a number stays text", async () => {
    const origin = upstream("tools");
    const first = origin.tip();
    origin.git("tag", "1.10");
    origin.git("tag", "-a", "v1", "-m", "One");
    moveOn(origin);
    const project = consumer();
    for (const ref of ["1.10", "v1", first, first.slice(0, 8)]) {
      expect((await project.add(`${origin.url}#${ref}`)).packs[0].commit).toBe(first);
      expect(await project.update()).toMatchObject({ ok: true, changed: [] });
      await project.removePack("tools");
    }
    expect(messagesOf(await project.tryAdd(`${origin.url}#mian`))).toMatch(/^PACK_REF_UNKNOWN.*"main"/);
  });

  test("may be in a repository with SHA-256 ids", async () => {
    const origin = upstream("tools");
    origin.remove(".git");
    origin.git("init", "-q", "--object-format=sha256");
    origin.commit();
    const project = consumer();
    expect((await project.add(origin.url)).packs[0].commit).toHaveLength(64);
    project.remove(".xcaffold");
    expect((await project.install()).packs[0].action).toBe("fetched");
  });
});

describe("update", () => {
  test("shows what changes and moves one pin, and a deleted skill goes at the next apply", async () => {
    const origin = upstream("tools", { ...skillFile("tools"), ...skillFile("old") });
    const other = upstream("other");
    const project = consumer();
    for (const { url } of [origin, other]) await project.add(url);
    await project.switchTo();
    const [before, from, otherPin] = [project.listing(), origin.tip(), other.tip()];
    origin.remove("skills/old");
    moveOn(origin.write(skillFile("fresh")));
    moveOn(other, "other");

    expect([(await project.install()).changed, project.listing()]).toEqual([[], before]);
    const dry = await project.update("tools", { dryRun: true });
    expect([dry.changed, project.listing()]).toEqual([["xcaf.lock"], before]);
    const { packs } = await project.update("tools");
    expect(packs).toEqual(dry.packs);
    const [{ update }] = packs;
    expect([update.from, update.commits]).toEqual([from, [`${origin.tip().slice(0, 7)} Change`]]);
    expect(update.items.map(({ change, name }) => `${change} ${name}`).sort()).toEqual([
      "added fresh",
      "changed tools",
      "removed old",
    ]);
    expect(update.files.map(({ action }) => action)).toEqual(["create", "delete", "update"]);
    expect((await project.packs()).map(({ commit }) => commit)).toEqual([origin.tip(), otherPin]);

    await project.switchTo();
    expect([project.has(".claude/skills/old"), project.read(SKILL).includes("Newer text.")]).toEqual([false, true]);
  });

  test("shows what changes from one tag to the next", async () => {
    const origin = upstream("tools");
    origin.git("tag", "v1");
    moveOn(origin).git("tag", "v2");
    const project = consumer();
    await project.add(`${origin.url}#v1`);
    project.edit("project.xcaf", (text) => text.replace("#v1", "#v2"));
    const { packs } = await project.update("tools");
    expect(packs[0].update.items).toEqual([{ kind: "skill", name: "tools", change: "changed" }]);
    expect(project.read("xcaf.lock").match(/ref: .*/g)).toEqual(["ref: v2"]);
  });

  test("keeps the pin if the project would no longer compile", async () => {
    const { origin, project } = await pinned();
    project.write({ "xcaf/b.xcaf": head("blueprint", "b", "skills: [tools]") }).commit();
    origin.remove("skills/tools");
    origin.write(skillFile("renamed")).commit();
    expect([(await project.update()).ok, project.git("status", "--porcelain")]).toEqual([false, ""]);
  });
});

describe("the lock", () => {
  test("is the same in any order of adding, and holds nothing of a URL rewrite", async () => {
    const [a, b] = [upstream("a"), upstream("b", below("sub", skillFile("b")))];
    const rewrites = [
      `[url "${a.url}"]\ninsteadOf = https://git.example/a`,
      `[url "${b.url}"]\ninsteadOf = git@git.example:b`,
    ].join("\n");
    const entries = [["https://git.example/a"], ["git@git.example:b#main", { path: "sub" }]];
    for (const order of [entries, entries.toReversed()]) {
      const project = consumer({}, rewrites);
      for (const entry of order) await project.add(...entry);
      expect(project.read("xcaf.lock")).toBe(`# Pins the git packs of project.xcaf. \`xcaf pack\` writes it. Commit it.
version: 1
packs:
- url: git@git.example:b
  ref: main
  path: sub
  commit: ${b.tip()}
  digest: sha256:37def68fbb6eb243596861b7d301c141a698b8e09dd6c621f8625a055dc68729

- url: https://git.example/a
  commit: ${a.tip()}
  digest: sha256:d22e94ec87b7f0999e94f4f9fcafb6321b1579c3b7305d05eaa8f73ac1fea846
`);
    }
  });

  test("does not change with a pack's name or selection, and goes with the last git pack", async () => {
    const { project } = await pinned();
    project.append("project.xcaf", "    name: renamed\n    only: [skill:tools]\n");
    for (const run of [project.install, project.update]) expect(await run()).toMatchObject({ ok: true, changed: [] });
    await project.removePack("renamed");
    expect(project.listing()).toEqual([head("project", "p", "targets: [claude]"), false]);
  });

  async function onTwoBranches(project, ours, theirs) {
    project.commit().git("checkout", "-qb", "theirs");
    await theirs();
    project.commit().git("checkout", "-q", "main");
    await ours();
    project.commit();
    return project.tryGit("merge", "--no-edit", "theirs").status === 0;
  }

  test("merges when two branches update neighbouring packs", async () => {
    const [a, b] = [upstream("a"), upstream("b")];
    const project = consumer();
    for (const { url } of [a, b]) await project.add(url);
    moveOn(a, "a");
    moveOn(b, "b");
    const [updateA, updateB] = ["a", "b"].map((name) => () => project.update(name));
    expect(await onTwoBranches(project, updateA, updateB)).toBe(true);
    expect((await project.packs()).map(({ commit }) => commit)).toEqual([a.tip(), b.tip()]);
  });

  test.each(["merge", "diff3"])("is mended by install when two branches add a pack (%s)", async (style) => {
    const [a, b] = [upstream("a"), upstream("b")];
    const pins = [a.tip(), b.tip()];
    const project = consumer({}, `[merge]\nconflictStyle = ${style}\n`);
    const [addA, addB] = [a, b].map(({ url }) => project.add.bind(null, url, {}));
    expect(await onTwoBranches(project, addA, addB)).toBe(false);
    moveOn(a, "a");
    moveOn(b, "b");
    const packs = `packs: [{source: "${a.url}"}, {source: "${b.url}"}]`;
    project.write({ "project.xcaf": head("project", "p", `targets: [claude]\n${packs}`) });
    expect(messagesOf(await project.apply())).toMatch(/^PACK_LOCK_CONFLICT.*`xcaf pack install`/);
    expect((await project.install()).packs.map(({ commit }) => commit)).toEqual(pins);
    expect((await project.apply()).ok).toBe(true);
  });

  test("needs an update when two branches move one pin", async () => {
    const origin = upstream("tools");
    const project = consumer();
    await project.add(origin.url);
    const move = (text) => () => origin.write(skillFile("tools", text)).commit() && project.update();
    expect(await onTwoBranches(project, move("Ours."), move("Theirs."))).toBe(false);
    expect(messagesOf(await project.install())).toMatch(/^PACK_LOCK_CONFLICT.*`xcaf pack update tools`/);
    await project.update("tools");
    expect((await project.packs())[0].commit).toBe(origin.tip());
  });

  test.each([
    ["PACK_NOT_PINNED", (project) => project.remove("xcaf.lock")],
    ["PACK_NOT_PINNED", (project) => project.edit("project.xcaf", (text) => text.replace("#stable", "#main"))],
    ["PACK_PIN_UNUSED", (project) => project.edit("project.xcaf", (text) => text.replace(/packs:.*/s, ""))],
  ])("that disagrees with the project fails the checks with %s, until an install", async (code, disagree) => {
    const { project } = await pinned();
    disagree(project);
    await project.apply();
    const before = project.listing();
    for (const { ok, diagnostics } of [await project.apply({ check: true }), await project.install({ frozen: true })])
      expect([ok, codes(diagnostics)]).toEqual([false, expect.arrayContaining([code])]);
    expect(project.listing()).toEqual(before);
    await project.install();
    await project.switchTo();
    expect(await project.passesCheck()).toBe(true);
  });

  test.each([
    ["RECORD_TOO_NEW", (text) => text.replace("version: 1", "version: 2")],
    ["PACK_LOCK_UNREADABLE", (text) => text.replace(/commit: \w+/, "commit: --all")],
    ["PACK_LOCK_UNREADABLE", (text) => `${text}{`],
  ])("that gives %s is not replaced", async (code, damage) => {
    const { project } = await pinned();
    const before = project.edit("xcaf.lock", damage) && project.listing();
    for (const run of [project.apply, project.install, project.update])
      expect(codes((await run()).diagnostics)).toEqual([code]);
    expect(project.listing()).toEqual(before);
  });
});

describe("a failed fetch", () => {
  test("changes no file, even if another pack could be fetched", async () => {
    const [a, b] = [upstream("a"), upstream("b")];
    const project = consumer();
    for (const { url } of [a, b]) await project.add(url);
    project.remove(".xcaffold");
    moveOn(a, "a");
    b.remove(".git");
    const before = project.tree();
    for (const run of [project.install, project.update, () => project.tryAdd(b.url, { name: "c" })])
      expect(codes((await run()).diagnostics)).toEqual(["PACK_FETCH_FAILED"]);
    expect(project.tree()).toEqual(before);
    expect(project.fs.readdirSync(project.at(".git")).join()).not.toContain("xcaf-fetch");
  });

  test("says so if git is missing", async () => {
    const project = consumer();
    const result = await project.tryAdd(upstream("a").url, { env: { ...project.env, PATH: project.root } });
    expect(messagesOf(result)).toContain("git is not installed");
  });
});

test("in a git hook, a fetch leaves the project's own repository alone", async () => {
  const project = withPackCommands(inGit({ "project.xcaf": head("project", "p") }).commit());
  const objects = project.git("count-objects", "-v");
  const env = { ...project.env, GIT_DIR: project.at(".git"), GIT_OBJECT_DIRECTORY: project.at(".git/objects") };
  await project.add(upstream("tools").url, { env });
  expect([project.git("count-objects", "-v"), project.has(".git/shallow")]).toEqual([objects, false]);
});

test("a damaged store counts as missing, and an install mends it", async () => {
  const { project } = await pinned();
  const [bundle] = Object.keys(project.tree()).filter((path) => /^\.xcaffold\/packs\/.*json$/.test(path));
  project.edit(bundle, (text) => text.replace(/"base64":"[^"]*"/, `"base64":"${btoa("Other text.")}"`));
  expect(codes((await project.apply()).diagnostics)).toEqual(["PACK_NOT_INSTALLED"]);
  await project.install();
  await project.switchTo();
  expect(project.read(SKILL)).toContain("About tools.");
});
