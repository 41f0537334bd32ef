import fc from "fast-check";
import { expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { ALL_TARGETS } from "../../../tests/support/every-kind.js";
import { head, inMemory, stages, withBody } from "./helpers.js";

const pick = (project, pattern, choice) => {
  const paths = Object.keys(project.tree()).filter((path) => pattern.test(path));
  return paths[choice % paths.length];
};
const OUTPUT = /^(?!xcaf|project|\.xcaffold)/;
const at = (pattern, change) => (project, choice) => {
  const path = pick(project, pattern, choice);
  if (path) change(project, path);
};
const append = (project, path) => project.write({ [path]: `${project.read(path)}\nMore.\n` });
const remove = (project, path) => project.remove(path);

const CHANGES = [
  at(/^xcaf\/(rules|context|agents|skills)\//, append),
  at(OUTPUT, append),
  at(OUTPUT, remove),
  at(/^\.xcaffold\/relay\/.*json$/, remove),
  (project) => project.write({ "xcaf/agents/worker.claude.xcaf": withBody("agent", "worker", "Only here.") }),
  (project) => project.write({ "xcaf/c.xcaf": head("blueprint", "c", "extends: a") }),
  (project) => project.write({ "xcaf.local/rules/a.xcaf": withBody("rule", "a", "Mine.") }),
];

const situations = fc.record({
  targets: fc.subarray(ALL_TARGETS, { minLength: 2, maxLength: 4 }),
  blueprint: fc.constantFrom(undefined, "a"),
  keys: fc.constantFrom("", "gitignore: true", "switching: isolated"),
  changes: fc.array(fc.tuple(fc.constantFrom(...CHANGES), fc.nat(99)), { maxLength: 3 }),
});

test("the status of several targets says of each what its own status says", async () => {
  const property = fc.asyncProperty(situations, async ({ targets, blueprint, keys, changes }) => {
    const manifest = head("project", "p", `targets: [${targets}]\ndefault-blueprint: base\n${keys}`);
    const project = inMemory({ ...stages(), "project.xcaf": manifest });
    fc.pre((await project.apply({ builtIns, blueprint })).ok);
    for (const [change, choice] of changes) change(project, choice);
    const together = await project.status({ builtIns });
    const alone = await Promise.all(together.targets.map(({ id }) => project.status({ builtIns, targets: [id] })));
    const messagesOf = (...results) =>
      new Set(results.flatMap(({ diagnostics }) => diagnostics.map(({ message }) => message)));
    expect(together.targets).toHaveLength(targets.length);
    expect(together.targets).toEqual(alone.flatMap((result) => result.targets));
    expect(messagesOf(together)).toEqual(messagesOf(...alone));
  });
  await fc.assert(property, { seed: 16, numRuns: 60 });
});
