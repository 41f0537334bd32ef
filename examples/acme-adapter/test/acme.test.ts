import { fileURLToPath } from "node:url";
import { conformance } from "@xcaf/adapter-kit/testing";
import { probe } from "@xcaf/probe";
import { expect, test } from "vitest";
import { IS_WINDOWS, importIn, inMemory, onDisk } from "../../../tests/support/cli.js";
import acme from "../src/index.js";

const builtIns = [{ id: "acme", load: async () => ({ default: acme }) }];

conformance(test, acme);

test("its reader imports Acme's files, and an apply then changes none", async () => {
  const project = inMemory({ "ACME.md": "Be brief.\n", ".acme/agents/w.md": "---\ndescription: Works.\n---\nWork.\n" });
  const { resources } = await importIn(project, { builtIns });
  expect(resources.map(({ kind, name }) => `${kind} ${name}`).sort()).toEqual(["agent w", "context main"]);
  expect(await project.apply({ builtIns })).toMatchObject({ ok: true, changes: [] });
});

test.skipIf(IS_WINDOWS)("a probe finds that Acme locks its context, and that the relay serves two scopes", async () => {
  const project = onDisk({});
  const bin = fileURLToPath(new URL("acme.cjs", import.meta.url));
  const env = { PATH: process.env.PATH, HOME: project.at("../home") };
  const { findings } = await probe({ cwd: project.root, target: "acme", builtIns, bin, env, patienceSeconds: 0.1 });
  const conclusive = findings.filter(({ inconclusive }) => !inconclusive);
  expect(Object.fromEntries(conclusive.map(({ id, value }) => [id, value]))).toMatchObject({
    "surfaces.context.subagent": "old",
    "traits.relay-delivers-whole": true,
    "scopes.spawn": true,
    "scopes.session": true,
  });
});
