import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onDisk, xcaf } from "../../../tests/support/cli.js";

// Projects from xcaffold's own repository (Apache-2.0). They are not part of this one, so the test needs the archive.
const archive = process.env.XCAF_XCAFFOLD_CORPUS;

const timesIn = (root) =>
  readdirSync(root, { recursive: true }).map((path) => [path, lstatSync(join(root, path)).mtimeMs]);

test.skipIf(!archive)("xcaffold's projects validate and apply, and a second apply touches nothing", async () => {
  const corpus = onDisk({});
  execFileSync("tar", ["xzf", archive, "-C", corpus.root]);
  const folders = readdirSync(corpus.root, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(folders.length).toBeGreaterThan(1);
  for (const { name } of folders) {
    const project = { ...corpus, root: corpus.at(name) };
    const code = name.startsWith("rejected") ? 1 : 0;
    expect([name, await xcaf(project, "validate")]).toMatchObject([name, { code }]);
    expect([name, await xcaf(project, "apply --target claude")]).toMatchObject([name, { code }]);
    const before = timesIn(project.root);
    expect([name, (await xcaf(project, "apply --target claude")).code, timesIn(project.root)]).toEqual([
      name,
      code,
      before,
    ]);
  }
});
