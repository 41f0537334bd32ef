import { describe, expect, test } from "vitest";
import { agent, cloneOf, head, onDisk, xcaf } from "../../../tests/support/cli.js";

const colored = (...names) => Object.fromEntries(names.map((name) => [`xcaf/${name}.xcaf`, agent(name, "color: red")]));
const limited = (...names) =>
  Object.fromEntries(names.map((name) => [`xcaf/${name}.xcaf`, agent(name, "tools: [Read]")]));
const manifest = (keys = "") => ({ "project.xcaf": head("project", "p", `targets: [cursor]\n${keys}`) });

const warned = ({ stderr }) =>
  [...stderr.matchAll(/warning ([A-Z_]+): .*?the \w+ "(\w+)"/g)].map(([, code, name]) => `${code} ${name}`);
const diagnosticsOf = ({ stdout }) => JSON.parse(stdout.trim().split("\n").at(-1)).diagnostics;

describe("an apply", () => {
  test("gives an example and a count for each group, every restriction, and then one line", async () => {
    const project = onDisk({ ...manifest(), ...limited("d", "e"), ...colored("a", "b", "c") });
    const first = await xcaf(project, "apply");
    expect(warned(first)).toEqual(["FIELD_UNSUPPORTED a", "RESTRICTION_UNENFORCED d", "RESTRICTION_UNENFORCED e"]);
    expect(first.stderr).toContain("and 2 more FIELD_UNSUPPORTED for cursor");
    const rest = "5 warnings as before, with 2 unenforced restrictions. `xcaf validate` or --verbose lists them.\n";
    expect((await xcaf(project, "apply")).stderr).toBe(rest);

    project.write({ ...colored("z"), ...limited("y") });
    const third = await xcaf(project, "apply");
    expect(warned(third)).toEqual(["FIELD_UNSUPPORTED z", "RESTRICTION_UNENFORCED y"]);
    expect(third.stderr.endsWith(rest)).toBe(true);

    for (const line of ["validate", "apply --verbose"]) expect(warned(await xcaf(project, line))).toHaveLength(7);
    const inJson = diagnosticsOf(await xcaf(project, "apply --json")).filter(({ severity }) => severity === "warning");
    expect(inJson.map(({ seen }) => seen)).toEqual(Array(7).fill(true));
    expect(warned(await xcaf(cloneOf(project, onDisk), "apply"))).toHaveLength(4);
  });

  test("shows every error, each time", async () => {
    const project = onDisk({ ...manifest(), ...colored("a", "b", "c", "d", "e") });
    await xcaf(project, "apply");
    project.write(Object.fromEntries([..."abcde"].map((name) => [`.cursor/agents/${name}.md`, "Mine."])));
    for (const _ of [1, 2]) expect((await xcaf(project, "apply")).stderr.match(/error FILE_EDITED/g)).toHaveLength(5);
  });

  test("asks for an approval each time that one is needed", async () => {
    const project = onDisk({ "project.xcaf": head("project", "p", "targets: [gemini]") });
    for (const body of ["One.", "Two."]) {
      project.write({ "xcaf/a.xcaf": agent("a", "", body) });
      expect((await xcaf(project, "apply")).stderr).toContain("APPROVAL_NEEDED");
    }
  });
});

test("what is accepted shows only with --verbose and --json", async () => {
  const accept = "accept: [FIELD_UNSUPPORTED, RESTRICTION_UNENFORCED:cursor]";
  const project = onDisk({ ...manifest(accept), ...colored("a"), ...limited("b") });
  expect(await xcaf(project, "apply")).toMatchObject({ code: 0, stderr: "" });
  expect(await xcaf(project, "validate")).toMatchObject({
    stdout: expect.stringContaining("0 warnings, 2 accepted"),
    stderr: "",
  });
  for (const command of ["apply", "validate"]) {
    expect((await xcaf(project, `${command} --verbose`)).stderr.match(/warning \w+: .* \(accepted\)$/gm)).toHaveLength(
      2,
    );
    const accepted = diagnosticsOf(await xcaf(project, `${command} --json`)).filter((each) => each.accepted);
    expect(accepted.map(({ severity }) => severity)).toEqual(["warning", "warning"]);
  }
});

test("start names a restriction that is accepted", async () => {
  const project = onDisk({
    "project.xcaf": head("project", "p", "targets: [codex]\naccept: [RESTRICTION_UNENFORCED:codex]"),
    "xcaf/b.xcaf": head("blueprint", "b", "agents: [a]"),
    ...limited("a"),
  }).command("../runtime", "1.0.0");
  expect(warned(await xcaf(project, "apply"))).toEqual([]);
  const started = await xcaf(project, [
    "start",
    "codex",
    "--blueprint",
    "b",
    "--dry-run",
    "--bin",
    project.at("../runtime"),
  ]);
  expect(warned(started)).toEqual(["RESTRICTION_UNENFORCED a"]);
});

test("export groups its warnings too", async () => {
  const agents = ["a", "b", "c"].map((name) => [`xcaf/${name}.xcaf`, agent(name, "tools: [Nothing]")]);
  const project = onDisk({ "project.xcaf": head("project", "p", "targets: [claude]"), ...Object.fromEntries(agents) });
  const exported = await xcaf(project, "export --output ../plugin");
  expect([warned(exported), exported.stderr]).toEqual([["VALUE_DROPPED a"], expect.stringContaining("and 2 more")]);
});
