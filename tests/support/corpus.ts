import { execFileSync } from "node:child_process";
import { expect } from "vitest";
import { builtIns } from "../../apps/cli/src/targets/built-ins.js";
import { onDisk, projectOn, xcaf } from "./cli.js";

/** A .tar.gz of other people's repositories, each in a folder named `owner+name`. */
export const archive = process.env.XCAF_REAL_CORPUS;
const listing = archive ? execFileSync("tar", ["-tzf", archive], { encoding: "utf8", maxBuffer: 1e8 }) : "";
export const repositories = [...new Set(listing.match(/[^/\n]+\+[^/\n]+(?=\/)/g) ?? [])];

export function unpack(name) {
  const unpacked = onDisk({});
  execFileSync("tar", ["-xzf", archive, "-C", unpacked.root]);
  return projectOn(unpacked.fs, unpacked.at(name), {});
}

/** Imports a repository, lists every built-in target, and applies. */
export async function giveAllTargets(project) {
  expect((await xcaf(project, "import")).code).toBe(0);
  const manifest = project.read("project.xcaf");
  const targets = /^targets:.*(\n +- .*)*/m;
  expect(manifest).toMatch(targets);
  project.write({ "project.xcaf": manifest.replace(targets, `targets: [${builtIns.map(({ id }) => id)}]`) });
  const { code, stderr } = await xcaf(project, "apply");
  expect(code, stderr).toBe(0);
}
