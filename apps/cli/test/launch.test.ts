import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onDisk, repository, simple, xcaf } from "../../../tests/support/cli.js";

test("a same-size edit within one clock tick is seen, in a source and in an output", async () => {
  const project = onDisk(simple("Hello"));
  const tick = new Date("2030-01-01");
  const save = (files) => {
    project.write(files);
    for (const path of Object.keys(files)) utimesSync(project.at(path), tick, tick);
  };
  for (const word of ["Hello", "Howdy", "Hello"]) {
    save(simple(word));
    expect([(await xcaf(project, "apply")).code, project.read("CLAUDE.md")]).toEqual([0, `${word}\n`]);
  }
  save({ "CLAUDE.md": "Hello\n" });
  expect((await xcaf(project, "apply --check")).code).toBe(0);
  save({ "CLAUDE.md": "Hallo\n" });
  expect((await xcaf(project, "apply")).stderr).toContain("FILE_EDITED");
});

test("the code cache is reused, mended when it is damaged, and never serves another build", () => {
  const { root, at, read } = onDisk({});
  cpSync(join(repository, "apps/cli/dist"), root, { recursive: true, filter: (path) => !path.includes(".cache") });
  const version = () => execFileSync(process.execPath, [at("xcaf.cjs"), "--version"], { encoding: "utf8" });
  const caches = () => readdirSync(root).filter((name) => name.includes(".cache"));
  const first = version();
  const [cache] = caches().map(at);
  const { ino, size } = statSync(cache);
  expect([version(), statSync(cache).ino]).toEqual([first, ino]);

  writeFileSync(cache, "damaged");
  expect([version(), statSync(cache).size > size / 2]).toEqual([first, true]);

  // Another build of the same length, which V8 alone could not tell from the first.
  writeFileSync(
    at("main.cjs"),
    read("main.cjs")
      .replace("xcaf version", "XCAF version")
      .replace(/\w{16}\n$/, `${"0".repeat(16)}\n`),
  );
  expect([version(), caches().length]).toEqual([first.replace("xcaf", "XCAF"), 2]);
});
