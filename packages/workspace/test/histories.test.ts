import fc from "fast-check";
import { expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { cloneOf, importIn, inMemory, stages } from "../../../tests/support/cli.js";

const BLUEPRINTS = ["base", "a", "b"];
const step = fc.tuple(
  fc.constantFrom("switch", "switch", "edit", "edit", "add", "setting", "import", "import", "clean", "clone"),
  fc.nat(59),
);
const errorsOf = ({ diagnostics }) =>
  diagnostics.flatMap(({ severity, message }) => (severity === "error" ? message : []));

test("no history loses a user's words, and an import that succeeds leaves nothing in a switch's way", () =>
  fc.assert(
    fc.asyncProperty(
      fc.subarray(
        builtIns.map(({ id }) => id),
        { minLength: 1, maxLength: 3 },
      ),
      fc.array(step, { minLength: 3, maxLength: 8 }),
      async (targets, steps) => {
        let project = inMemory(stages(targets.join(", ")));
        await project.switchTo("a", { builtIns });
        const words = [];
        for (const [index, [action, choice]] of steps.entries()) {
          const word = `word${index}`;
          const pick = (pattern) => {
            const paths = Object.keys(project.outputs()).filter((path) => pattern.test(path));
            return paths[choice % paths.length];
          };
          const type = (path, text) => path && project.write({ [path]: text(path) }) && words.push(word);
          if (action === "edit") type(pick(/\.mdc?$/), (path) => `${project.read(path)}${word}\n`);
          if (action === "add")
            type(
              pick(/(rules|agents)\/\w+\.mdc?$/)?.replace(/\w+(?=\.mdc?$)/, word),
              () => `---\nname: ${word}\ndescription: Mine.\n---\n${word}\n`,
            );
          if (action === "setting")
            type(pick(/settings\.json$/), (path) => JSON.stringify({ ...project.json(path), [word]: true }));
          if (action === "switch") await project.apply({ blueprint: BLUEPRINTS[choice % 3], builtIns });
          if (action === "clean") await project.clean({ builtIns });
          if (action === "clone") project = cloneOf(project);
          if (action === "import") {
            const result = await importIn(project);
            expect(errorsOf(result)).toEqual([]);
            if (result.ok) expect((await importIn(project)).changes).toEqual([]);
            for (const blueprint of result.ok ? BLUEPRINTS : [])
              expect(errorsOf(await project.apply({ blueprint, builtIns, dryRun: true }))).toEqual([]);
          }
          const everything = Object.values(project.tree()).join("\n");
          expect(words.filter((each) => !everything.includes(each))).toEqual([]);
        }
      },
    ),
    { seed: 2, numRuns: 40 },
  ));
