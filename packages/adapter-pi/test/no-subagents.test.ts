// What xcaf's commands say of a runtime that has no subagents.
import { compose } from "@xcaf/dispatch";
import { probe } from "@xcaf/probe";
import { explain } from "@xcaf/workspace";
import { expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { head, onDisk, withBody } from "../../../tests/support/cli.js";
import { staged } from "../../../tests/support/runtimes.js";

const codesOf = ({ ok, diagnostics }) => [ok, ...diagnostics.map(({ code }) => code)];

async function applied(targets) {
  const project = onDisk({ ...staged(targets), "xcaf/b.xcaf": head("brief", "b", "task: Work.\nagent: worker") });
  await project.switchTo(undefined, { builtIns });
  return { ...project, options: { cwd: project.root, builtIns, env: {} } };
}

test("explain, use, compose and a behavioral probe say that it has none", async () => {
  const { options, use } = await applied("pi");
  expect(codesOf(await explain({ ...options, agent: "worker" }))).toEqual([false, "NO_SUBAGENTS"]);
  expect(codesOf(await use({ builtIns, blueprint: "plan", subagents: true }))).toEqual([false, "NO_SUBAGENTS"]);
  expect(await use({ builtIns, blueprint: "plan" })).toMatchObject({ ok: true, hasSubagents: false });
  expect(codesOf(await compose({ ...options, brief: "b" }))).toContain("NO_SUBAGENT_TOOL");
  const behavioral = { confirm: async () => true };
  expect(codesOf(await probe({ ...options, target: "pi", behavioral }))).toEqual([false, "NO_SUBAGENT_TO_OBSERVE"]);
});

test("beside a runtime that has some, a choice for subagents reaches only that one", async () => {
  const { options, use } = await applied("claude, pi");
  const chosen = await use({ builtIns, blueprint: "plan", subagents: true });
  expect([codesOf(chosen), chosen.targets, chosen.hasSubagents]).toEqual([
    [true, "NO_SUBAGENTS"],
    ["claude"],
    undefined,
  ]);
  expect((await explain({ ...options, agent: "worker" })).targets).toMatchObject([{ target: "claude" }]);
});

test("a switch reaches the next request by the relay, unless the relay is new too", async () => {
  const project = await applied("pi");
  const reportOf = async (each, blueprint) => (await each.switchTo(blueprint, { builtIns })).targets[0].report;
  expect(await reportOf(project, "plan")).toMatchObject({
    hasSubagents: false,
    changes: [{ surface: "context", reach: "subagent", byRelay: true }],
  });

  const plain = onDisk({
    "project.xcaf": head("project", "p", "targets: [pi]"),
    "xcaf/a.xcaf": withBody("context", "a", "A."),
  });
  await reportOf(plain);
  plain.write({ "xcaf/b.xcaf": withBody("context", "b", "B."), "xcaf/c.xcaf": head("blueprint", "c", "contexts: b") });
  expect((await reportOf(plain, "c")).changes).toMatchObject([{ surface: "context", reach: "unknown" }]);
});
