import { readFileSync } from "node:fs";
import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { IS_WINDOWS, onDisk, stages, xcaf } from "../../../tests/support/cli.js";

const MINE = {
  ".claude/settings.json": '{\n  "theme": "dark"\n}\n',
  ".claude/rules/mine.md": "Mine",
  ".claude/rules/a.md": "Rule a",
};

async function outputsUnder(blueprint) {
  const project = onDisk({ ...stages(), ...MINE });
  for (const name of ["a", blueprint]) await project.switchTo(name);
  return project.outputs();
}

test("20 concurrent switches leave exactly one blueprint's files, and a file that both have is never missing or partial", async () => {
  const expected = { a: await outputsUnder("a"), b: await outputsUnder("b") };
  const project = onDisk({ ...stages(), ...MINE });
  await xcaf(project, "apply --blueprint a");
  const common = Object.keys(expected.a).filter((path) => path in expected.b);

  let running = true;
  const switches = Array.from({ length: 20 }, (_, index) => xcaf(project, `apply --blueprint ${"ba"[index % 2]}`));
  const results = Promise.all(switches).finally(() => {
    running = false;
  });
  const seen = new Map(common.map((path) => [path, new Set()]));
  while (running) {
    for (const path of common) seen.get(path).add(readFileSync(project.at(path), "utf8"));
    await tick();
  }

  expect((await results).filter(({ code }) => code !== 0)).toEqual([]);
  for (const [path, versions] of seen)
    expect([expected.a[path], expected.b[path]]).toEqual(expect.arrayContaining([...versions]));
  expect(seen.get("CLAUDE.md").size).toBe(2);
  const { ok, blueprint } = JSON.parse((await xcaf(project, "status --json")).stdout);
  expect([ok, project.outputs(), project.json(".xcaffold/relay/claude.json").blueprint]).toEqual([
    true,
    expected[blueprint],
    blueprint,
  ]);
});

/** Kills the process at its nth change to the disk. A write is cut off half-way. */
const killAt = (step) => `
  import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  let left = ${step};
  for (const name of ["chmodSync", "mkdirSync", "renameSync", "rmdirSync", "symlinkSync", "unlinkSync", "writeFileSync"]) {
    const real = fs[name];
    fs[name] = (...args) => {
      if (left-- > 0) return real(...args);
      if (name === "writeFileSync") real(args[0], args[1].slice(0, args[1].length / 2));
      process.kill(process.pid, "SIGKILL");
    };
  }
  syncBuiltinESMExports();`;

test.each([
  ["a switch", ["apply --blueprint a"], "apply --blueprint b"],
  ["the first apply", [], "apply"],
  ["clean", ["apply --blueprint a", "apply --blueprint b"], "clean"],
])("SIGKILL at each step of %s is repaired by a plain apply", { timeout: 600_000 }, async (_, history, command) => {
  const start = onDisk({ ...stages(), ...MINE });
  for (const line of history) await xcaf(start, line);
  const reference = onDisk(start.tree());
  await reference.switchTo();
  // Once clean has handed an adopted file back, it is the user's again, and no apply removes it.
  const comparable = (project) => ({ ...project.outputs(), ...(command === "clean" && { ".claude/rules/a.md": "" }) });

  let step = 0;
  for (; ; step++) {
    const project = onDisk(start.tree());
    const { code } = await xcaf(project, command, { preload: killAt(step) });
    if (code === 0) break;
    expect(code).toBe(IS_WINDOWS ? 1 : "SIGKILL");
    expect(project.json(".claude/settings.json").theme).toBe("dark");

    await project.switchTo();
    expect([step, comparable(project), project.read("xcaf.sum")]).toEqual([
      step,
      comparable(reference),
      reference.read("xcaf.sum"),
    ]);
    await project.clean();
    expect([step, project.outputs()]).toEqual([step, MINE]);
  }
  expect(step).toBeGreaterThan(20);
});
