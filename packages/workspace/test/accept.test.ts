import { describe, expect, test } from "vitest";
import { packages, read, sourcesOf } from "../../../tests/support/packages.js";
import { ADAPTER_CODES } from "../src/warnings/accept.js";
import { agent, codes, head, inMemory, onDisk, withBody } from "./helpers.js";

const accepting = (entries, more = {}) =>
  inMemory({
    "project.xcaf": head("project", "p", `targets: [loner, beta]\naccept: [${entries}]`),
    "xcaf/a.xcaf": agent("a", "color: red\ntools: [Read]"),
    "xcaf/stray.txt": "-",
    ...more,
  });

const accepted = ({ diagnostics }) =>
  diagnostics.flatMap(({ accepted, code, target = "" }) => (accepted ? `${code} ${target}`.trim() : [])).sort();
const aboutEntries = ({ diagnostics }) => diagnostics.filter(({ file }) => file === "project.xcaf");

describe.each(["apply", "validate"])("%s", (command) => {
  test.each([
    ["FIELD_UNSUPPORTED", ["FIELD_UNSUPPORTED beta", "FIELD_UNSUPPORTED loner"]],
    ["FIELD_UNSUPPORTED:beta", ["FIELD_UNSUPPORTED beta"]],
    ["RESTRICTION_UNENFORCED:loner, FILE_UNUSED", ["FILE_UNUSED", "RESTRICTION_UNENFORCED loner"]],
    ["TEXT_CUT, VALUE_DROPPED:claude", []],
  ])("accepts %s", async (entries, expected) => {
    const result = await accepting(entries)[command]();
    expect([result.ok, accepted(result), aboutEntries(result)]).toEqual([true, expected, []]);
  });

  test.each([
    ["RESTRICTION_UNENFORCED", "ACCEPT_INVALID", "`RESTRICTION_UNENFORCED:loner`"],
    ["TEXT_CUT:beta:loner", "ACCEPT_INVALID", "`CODE:target`"],
    ["TEXT_CUT:lonner", "TARGET_UNKNOWN", 'Did you mean "loner"?'],
    ["FIELD_UNSUPORTED", "ACCEPT_IGNORED", 'Did you mean "FIELD_UNSUPPORTED"?'],
    ["field_unsupported:beta", "ACCEPT_IGNORED", 'Did you mean "FIELD_UNSUPPORTED"?'],
    ["FILE_EDITED", "ACCEPT_IGNORED", "it is an error"],
    ["FILE_UNUSED:beta", "ACCEPT_IGNORED", "`FILE_UNUSED`"],
    ["OVERLAY_LIFTS", "ACCEPT_IGNORED", "every time"],
  ])("objects to %s", async (entry, code, words) => {
    const result = await accepting(entry)[command]();
    const [objection, ...others] = aboutEntries(result);
    expect([objection, others, accepted(result)]).toMatchObject([{ code, line: 5 }, [], []]);
    expect(`${objection.message} ${objection.remedy}`).toContain(words);
  });

  test("accepts no error", async () => {
    const result = await accepting("FILE_FOREIGN", { ".loner/agents/a.md": "Mine." })[command]();
    expect([result.ok, accepted(result)]).toEqual([false, []]);
  });

  test.each([
    ["warning", true, ["POLICY_VIOLATED loner"]],
    ["error", false, []],
  ])("accepts a policy by its severity, %s", async (severity, ok, expected) => {
    const policy = head(
      "policy",
      "p",
      `severity: ${severity}\ntarget: agent\nrequire: [{field: model, is-present: true}]`,
    );
    const result = await accepting("POLICY_VIOLATED:loner", { "xcaf/p.xcaf": policy })[command]({ targets: ["loner"] });
    expect([result.ok, accepted(result), aboutEntries(result)]).toEqual([ok, expected, []]);
  });
});

describe("an outside adapter's", () => {
  const adapter = `export default {
    contract: 1, id: "acme", supports: {}, boundary: { version: 1, surfaces: {} },
    layout: { folder: ".acme", loads: [{ path: "ACME.md" }], places: [{ context: "ACME.md", rule: "ACME.md" }] },
    render: ({ rules }) => ({ outputs: [], notes: rules.map((resource) => ({
      code: "ACME_" + resource.name.toUpperCase(), severity: "warning", message: "Lost.", remedy: "None.",
      resource, restriction: resource.name === "guard",
    })) }),
  };`;
  const withAdapter = (entries) =>
    onDisk({
      "project.xcaf": head("project", "p", `targets: [acme]\nadapters: [./acme.mjs]\naccept: [${entries}]`),
      "acme.mjs": adapter,
      "xcaf/style.xcaf": withBody("rule", "style", "Style."),
      "xcaf/guard.xcaf": withBody("rule", "guard", "Guard."),
      "xcaf/none.xcaf": head("blueprint", "none"),
    });

  test("codes are accepted, and are no mistake under a blueprint that has no such warning", async () => {
    const project = withAdapter("ACME_STYLE, ACME_GUARD:acme");
    expect(accepted(await project.apply())).toEqual(["ACME_GUARD acme", "ACME_STYLE acme"]);
    expect(codes((await project.apply({ blueprint: "none" })).diagnostics)).toEqual([]);
  });

  test("restriction is accepted only by target, and validate finds a mistyped code", async () => {
    const result = await withAdapter("ACME_GUARD, ACME_STILE").validate();
    expect([accepted(result), aboutEntries(result).map(({ remedy }) => remedy)]).toEqual([
      [],
      ["Write `ACME_GUARD:acme`.", 'Did you mean "ACME_STYLE"?'],
    ]);
  });
});

test("every code that the kit and the built-in adapters have is known", () => {
  const sources = packages.filter(({ name }) => name.startsWith("@xcaf/adapter-")).flatMap(sourcesOf);
  const written = sources
    .filter((path) => !/\/testing/.test(path))
    .flatMap((path) => [...read(path).matchAll(/(?:code: |warn\(\s*)"([A-Z]+_[A-Z_]+)"/g)].map(([, code]) => code));
  expect(new Set(written)).toEqual(new Set([...ADAPTER_CODES, "RESTRICTION_UNENFORCED"]));
});
