import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { onDisk, stages, xcaf } from "../../../tests/support/cli.js";

const IN_KILO = { KILO: "1", OPENCODE: "1", XCAF_KILO_SESSION: "one" };
const IN_OPENCODE = { OPENCODE: "1", XCAF_OPENCODE_SESSION: "two" };

/** Runs `xcaf use` in a shell with these variables, after the relay has seen these sessions begin, in this order. */
async function use(env, sessions) {
  const project = onDisk(stages("kilo, opencode"));
  expect(await xcaf(project, "apply")).toMatchObject({ code: 0 });
  for (const [target, session] of Object.entries(sessions)) {
    const { answer } = createRequire(import.meta.url)(project.at(`.${target}/xcaf-relay.cjs`));
    answer([target, "request", "1/1"], { session });
  }
  const { code, stdout } = await xcaf(project, "use b --json", { env });
  return { code, runtimes: [...new Set(stdout.match(/(?<="target": ?")\w+/g))] };
}

test.each([
  ["Kilo, which sets OPENCODE too", IN_KILO, { kilo: "one" }, 0, "kilo"],
  ["OpenCode", IN_OPENCODE, { kilo: "one", opencode: "two" }, 0, "opencode"],
  ["OpenCode, started by Kilo", { ...IN_KILO, ...IN_OPENCODE }, { kilo: "one", opencode: "two" }, 0, "opencode"],
  ["Kilo, whose relay has not run", { KILO: "1", OPENCODE: "1" }, {}, 1, "kilo"],
])("use knows the shell of %s", async (_, env, sessions, code, runtime) => {
  expect(await use(env, sessions)).toEqual({ code, runtimes: [runtime] });
});
