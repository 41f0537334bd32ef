import { execFileSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { builtIns } from "../apps/cli/src/targets/built-ins.js";
import { codes, head, onDisk } from "./support/cli.js";
import { consumer, upstream } from "./support/git-packs.js";

/** A .tar.gz of other people's packs, each in a folder named `owner+name`. */
const archive = process.env.XCAF_PACKS_CORPUS;

test.skipIf(!archive)("public packs are added from git, allowed, and applied for every target", async () => {
  const unpacked = onDisk({});
  execFileSync("tar", ["-xzf", archive, "-C", unpacked.root]);
  const folders = readdirSync(unpacked.root).filter((name) => name.includes("+"));
  const targets = builtIns.map(({ id }) => id);
  const project = consumer({ "project.xcaf": head("project", "p", `targets: [${targets}]`) });
  for (const folder of folders) {
    const origin = upstream(folder, {});
    cpSync(unpacked.at(folder), origin.root, { recursive: true });
    origin.commit();
    const [{ name, items }] = (await project.add(origin.url)).packs;
    expect(items, name).not.toEqual([]);
    await project.allow(name);
  }

  const { changes, diagnostics } = await project.switchTo();
  expect(codes(diagnostics).filter((code) => code.startsWith("PACK_"))).toEqual([]);
  const skills = (await project.packs()).flatMap(({ items }) => items.filter(({ kind }) => kind === "skill"));
  expect(skills).not.toEqual([]);
  for (const { name } of skills) {
    const written = changes.filter(({ path }) => path.endsWith(`/${name}/SKILL.md`));
    expect([...new Set(written.flatMap((change) => change.targets))].sort(), name).toEqual(targets.toSorted());
  }
  expect((await project.switchTo()).changes).toEqual([]);

  project.commit();
  const clone = project.clone("clone");
  expect((await clone.install({ frozen: true })).packs).toHaveLength(folders.length);
  expect(await clone.passesCheck()).toBe(true);
});
