// Sources and packs that `pack add` refuses. Each refusal leaves the project as it was.
import { spawnSync } from "node:child_process";
import { truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { PACK_LIMITS } from "../packages/workspace/src/packs/files.js";
import { codes, head, inMemory } from "./support/cli.js";
import { consumer, messagesOf, skillFile, upstream } from "./support/git-packs.js";
import { below } from "./support/packs.js";

async function refusalOf(source, more, project = consumer()) {
  const before = project.listing();
  const result = await project.tryAdd(source, more);
  expect([result.ok, project.listing(), project.has(".xcaffold")]).toEqual([false, before, false]);
  return messagesOf(result);
}

describe("a source", () => {
  test.each([
    ["--upload-pack=x", "an option of git"],
    ["ext::x", "transport helper"],
    ["ssh://-oOption=x/repo", "not a folder, an npm package or a git URL"],
    ["ssh://git.example/-repo", "not a folder, an npm package or a git URL"],
    ["git@git.example:-repo", "not a folder, an npm package or a git URL"],
    ["file:///repo#--upload-pack=x", "not the name of a branch"],
    ["file:///repo#+main", "not the name of a branch"],
    ["file:///repo#main:refs/heads/x", "not the name of a branch"],
    ["file:///repo\u001b[2J", "control character"],
    ["npm:../outside", "not a package's name"],
    ["npm:rules@2", "version belongs in package.json"],
  ])("%j is refused before git starts, typed or listed", async (source, why) => {
    // With no git on the PATH, a fetch would fail with another message.
    const noGit = { env: { PATH: "/nowhere" } };
    const project = consumer();
    expect(await refusalOf(source, noGit, project)).toContain(why);
    project.append("project.xcaf", `packs: [{source: ${JSON.stringify(source)}}]\n`);
    for (const run of [project.install, project.apply]) expect(messagesOf(await run(noGit))).toContain(why);
  });

  test.each([
    "https://user:SECRET@git.example/a/b.git",
    "https://SECRET@git.example/a/b.git",
    "https://git.example/a/b.git?token=SECRET",
    "https://SECRET@git.example/a/b/tree/main/c",
    "git+https://SECRET@git.example/a/b.git",
    "ssh://user:SECRET@git.example/a/b.git",
  ])("%s is refused, and its secret is not repeated", async (source) => {
    const project = consumer();
    const typed = await project.tryAdd(source);
    const listed = await project.append("project.xcaf", `packs:\n  - source: ${source}\n`).apply();
    expect(codes([...typed.diagnostics, ...listed.diagnostics])).toEqual(Array(2).fill("PACK_URL_HAS_SECRET"));
    expect(JSON.stringify([typed, listed])).not.toContain("SECRET@");
    expect(JSON.stringify([typed, listed])).not.toContain("=SECRET");
  });

  test("that is a folder here is not taken for owner/repo", async () => {
    const project = consumer(below("packs/tools", skillFile("tools")));
    expect(await refusalOf("packs/tools", {}, project)).toContain("./packs/tools");
  });

  test.each([
    ["@acme/rules", "npm:@acme/rules"],
    ["acme/tools@review", "acme/tools#review, and one skill acme/tools --only skill:review"],
  ])("spelled %s, as for another tool, gets the spelling %s", async (source, spelling) => {
    expect(await refusalOf(source)).toContain(spelling);
  });

  test("that is the project itself is refused", async () => {
    expect(await refusalOf(".")).toContain("it is the project itself");
  });
});

describe.each(["git", "folder", "npm"])("in a %s pack,", (kind) => {
  function withPack(prepare) {
    const origin = upstream("tools");
    prepare(origin.write({ "../outside/SKILL.md": "OUTSIDE" }));
    origin.commit();
    const project = consumer();
    if (kind === "npm") project.link("node_modules/tools", origin.root);
    return { project, source: { git: origin.url, folder: origin.root, npm: "npm:tools" }[kind] };
  }

  test.each([
    ["a link to a file outside", (pack) => pack.link("skills/tools/a.md", "../../../outside/SKILL.md")],
    ["a link to a folder outside", (pack) => pack.link("skills/more", "../../outside")],
    ["an absolute link", (pack) => pack.link("skills/more", pack.at("../outside"))],
    ["a link that leaves through another", (pack) => pack.link("skills/up", "..").link("skills/more", "up/../outside")],
    ["a link out of its `path`", (pack) => pack.link("skills/tools/a", "../.."), "skills/tools"],
    ["a `path` that is a link out", (pack) => pack.link("more", "../outside"), "more"],
    ["a `path` that climbs out", () => {}, "../outside"],
    ["an absolute `path`", () => {}, "/outside"],
  ])("%s is refused", async (_, prepare, path) => {
    const { project, source } = withPack(prepare);
    expect(await refusalOf(source, { path }, project)).toMatch(/^PACK_(REFUSED|SOURCE_INVALID).* leaves it/);
  });

  test("a link inside becomes a copy, and a loop is left out", async () => {
    const { project, source } = withPack((pack) =>
      pack
        .write({ "real/notes.md": "Notes.\n", ...below("real", skillFile("tools")) })
        .link("real/skills/tools/notes.md", "../../notes.md")
        .link("real/skills/tools/loop", "..")
        .link("linked", "real"),
    );
    const { packs } = await project.add(source, { path: "linked" });
    await project.switchTo();
    expect(project.tree()[".claude/skills/tools/notes.md"]).toBe("Notes.\n");
    expect(packs[0].leftOut).toEqual([{ path: "skills/tools/loop", why: "it links to a folder that holds it" }]);
  });
});

describe("the limits", () => {
  /** Commits a folder `many` that has `width` entries at each of `depth` levels. git stores each level once. */
  function withRepeatedFolders(width, depth, content = "") {
    const origin = upstream("tools");
    const git = (input, ...args) =>
      spawnSync("git", args, { cwd: origin.root, env: origin.env, input, encoding: "utf8" }).stdout.trim();
    let entry = `100644 blob ${git(content, "hash-object", "-w", "--stdin")}`;
    for (let level = 0; level < depth; level++) {
      const entries = Array.from({ length: width }, (_, index) => `${entry}\t${index}\n`);
      entry = `040000 tree ${git(entries.join(""), "mktree")}`;
    }
    const top = git(`${origin.git("ls-tree", "HEAD")}${entry}\tmany\n`, "mktree");
    origin.git("update-ref", "HEAD", origin.git("commit-tree", "-m", "Many", top).trim());
    return origin.url;
  }

  test("hold for a commit's files", async () => {
    expect(await refusalOf(withRepeatedFolders(PACK_LIMITS.files, 1))).toContain("over 10000 files");
    expect(await refusalOf(withRepeatedFolders(51, 1, "x".repeat(2 ** 20)))).toContain("larger than 50 MB");
  });

  test("hold for a commit with a trillion files, of which `path` can take a part", async () => {
    const url = withRepeatedFolders(100, 6);
    expect(await refusalOf(url)).toContain("over 10000 files");
    expect((await consumer().add(url, { path: "skills/tools" })).packs[0].items).toHaveLength(1);
  });

  test("hold for a folder, before any file is read", async () => {
    const project = consumer({ ...below("big", skillFile("big")), "big/data": "" });
    truncateSync(project.at("big/data"), 2 ** 33);
    expect(await refusalOf("./big", {}, project)).toContain("larger than 50 MB");

    const files = Array.from({ length: PACK_LIMITS.files + 1 }, (_, index) => [`../many/${index % 100}/${index}`, ""]);
    const manifest = head("project", "p", "targets: [claude]\npacks: [{source: ../many}]");
    const listing = inMemory({ "project.xcaf": manifest, ...Object.fromEntries(files) });
    expect(messagesOf(await listing.apply())).toContain("over 10000 files");
  });
});

test("a wrong path, an empty pack, a second pack of one name and a clash are refused", async () => {
  const { url } = upstream("tools");
  expect(await refusalOf(url, { path: "skills/tool" })).toMatch(/^PACK_PATH_UNKNOWN.*skills\/tools/);
  expect(await refusalOf(upstream("empty", { "README.md": "" }).url)).toMatch(/^PACK_EMPTY/);
  const project = consumer();
  await project.add(url);
  const before = project.tree();
  expect(codes((await project.tryAdd(url)).diagnostics)).toEqual(["PACK_ALREADY_LISTED"]);
  const rival = upstream("rival", skillFile("tools", "Other text."));
  expect(codes((await project.tryAdd(rival.url)).diagnostics)).toEqual(["PACK_CLASH"]);
  expect(codes((await project.tryAdd(url, { name: "../up", only: ["!*"] })).diagnostics)).toEqual(["NAME_INVALID"]);
  expect(project.tree()).toEqual(before);
});

test("a submodule and a file in Git LFS are named, and left out", async () => {
  const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n";
  const origin = upstream("tools", { ...skillFile("tools"), "skills/tools/a.png": pointer });
  origin.git("update-index", "--add", "--cacheinfo", `160000,${origin.tip()},skills/module`);
  origin.git("commit", "-qm", "Add a submodule");
  expect((await consumer().add(origin.url)).packs[0].leftOut).toEqual([
    { path: "skills/module", why: expect.stringContaining("submodule") },
    { path: "skills/tools/a.png", why: expect.stringContaining("Git LFS") },
  ]);
});
