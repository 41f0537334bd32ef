import { readFileSync } from "node:fs";
import { setImmediate as tick } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { IS_WINDOWS, onDisk, stages, watching, xcaf } from "../../../tests/support/cli.js";
import { inGit, sourcesOf } from "../../../tests/support/git.js";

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

describe.each([
  [
    "import",
    {
      "CLAUDE.md": "Mine\n",
      ".gitignore": ".mcp.json",
      ".mcp.json": '{"mcpServers": {"a": {"command": "x", "env": {"TOKEN": "LEAK"}}}}',
    },
  ],
  ["init", { "CLAUDE.md": "Mine\n" }],
  ["init", {}],
])("%s, case %#", (command, files) => {
  const options = { targets: ["claude"] };
  const finished = async (repo) => {
    await repo.switchTo();
    return [sourcesOf(repo), repo.outputs(), repo.read("xcaf.sum")];
  };

  test.each([
    ["a kill", () => new Error("killed")],
    ["a full disk", () => Object.assign(new Error("No space left"), { code: "ENOSPC" })],
  ])("is finished by running it again, after %s at each step", { timeout: 600_000 }, async (cause, failure) => {
    const reference = inGit(files);
    await reference[command](options);
    const expected = await finished(reference);
    let step = 0;
    for (; ; step++) {
      const repo = inGit(files);
      let left = step;
      // A killed process cleans nothing up, whereas a full disk still lets files be removed.
      const fs = watching(repo.fs, (name) => {
        if (left-- <= 0 && (cause === "a kill" || !/unlink|rmdir/.test(name))) throw failure();
      });
      await repo[command]({ ...options, fs }).catch(() => {});
      if (left >= 0) break;
      for (const path of Object.keys(repo.tree())) if (path.includes("/lock.")) repo.remove(path);
      expect([step, repo.addable().includes("LEAK")]).toEqual([step, false]);
      const { ok, diagnostics } = await repo[command](options);
      // An init that was stopped in its very last steps had nothing left to do.
      expect([step, ok || diagnostics[0].code === "ALREADY_STARTED", await finished(repo)]).toEqual([
        step,
        true,
        expected,
      ]);
      expect(Object.keys(repo.tree()).filter((path) => /xcaf-tmp|journal/.test(path))).toEqual([]);
    }
    expect(step).toBeGreaterThan(15);
  });
});

test("an apply between a killed import and its rerun builds nothing from half of the sources", async () => {
  const repo = inGit({ "CLAUDE.md": "Mine\n", ".claude/rules/a.md": "A\n" });
  const fs = watching(repo.fs, (name, _, to) => {
    if (name === "renameSync" && to.endsWith("rule.xcaf")) throw new Error("killed");
  });
  await expect(repo.import({ fs })).rejects.toThrow("killed");
  expect((await repo.apply()).diagnostics).toMatchObject([
    { code: "SOURCES_UNFINISHED", remedy: "Run `xcaf import` again." },
  ]);
});
