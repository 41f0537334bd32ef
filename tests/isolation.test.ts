import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { builtIns } from "../apps/cli/src/targets/built-ins.js";
import { cleanEnvironment } from "../scripts/environment.mjs";

test("a test's home folder is an empty one of its own", () => {
  expect(basename(homedir())).toMatch(/^xcaf-home-/);
  expect(readdirSync(homedir())).toEqual([]);
});

test("no variable that moves a user level reaches a test or a script", async () => {
  const adapters = await Promise.all(builtIns.map(async ({ load }) => (await load()).default));
  const names = [
    "XCAFFOLD_HOME",
    ...adapters.flatMap(({ homeVariables = [] }) => homeVariables.map(({ name }) => name)),
  ];
  expect(names).toContain("CODEX_HOME");
  expect(names.filter((name) => name in process.env)).toEqual([]);

  onTestFinished(() => vi.unstubAllEnvs());
  for (const name of names) vi.stubEnv(name, "/real");
  expect(Object.values(cleanEnvironment("/temporary"))).not.toContain("/real");
});
