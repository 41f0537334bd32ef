import { subagentHolds } from "@xcaf/core";
import { describe, expect, test } from "vitest";
import { agent, alpha, beta, build, codes, documents, head, loner, withBody } from "./helpers.js";

const context = (rest) => ({ "c.xcaf": withBody("context", "c", "Context", rest) });
const rule = (rest) => ({ "r.xcaf": withBody("rule", "r", "Rule", rest) });
const both = (files, options) => build(files, { adapters: [alpha, beta], ...options });
const filesOf = (result, target) =>
  result.ledgers.find((ledger) => ledger.target === target).texts.map(({ files }) => files);

describe("two runtimes that read each other's files", () => {
  test("alone, each takes its best place", () => {
    expect(build({ ...context(), ...rule() }).text).toEqual({ "ALPHA.md": "Context\n", ".alpha/rules/r.md": "Rule\n" });
    expect(build({ ...context(), ...rule() }, { adapters: [beta] }).text).toEqual({ "BETA.md": "Context\n\nRule\n" });
  });

  test("identical root files stay, since they count once", () => {
    expect(both(context())).toMatchObject({ text: { "ALPHA.md": "Context\n", "BETA.md": "Context\n" }, warnings: [] });
  });

  test("a target gives up its copy of what it reads from the other anyway", () => {
    const result = both({ ...context(), ...rule() });
    expect(result.files).toMatchObject([{ path: "BETA.md", content: "Context\n\nRule\n", targets: ["alpha", "beta"] }]);
    expect([filesOf(result, "alpha"), result.warnings]).toEqual([[["BETA.md"], ["BETA.md"]], []]);
  });

  test("a text for one target moves to where the other does not read it", () => {
    const result = both({ ...context(), ...rule("except: [alpha]") });
    expect([result.text, result.warnings]).toEqual([
      { "ALPHA.md": "Context\n", "BETA.private.md": "Context\n\nRule\n" },
      [],
    ]);
  });

  test("so does a rule whose scope the other would lose, and a text that an override changes", () => {
    expect(Object.keys(both(rule('paths: ["src/**"]')).text)).toEqual([".alpha/rules/r.md", "BETA.private.md"]);
    const files = {
      "xcaf/context/c/context.xcaf": withBody("context", "c", "For alpha"),
      "xcaf/context/c/context.beta.xcaf": "---\n---\nFor beta",
    };
    expect(both(files).text).toEqual({ "ALPHA.md": "For alpha\n", "BETA.private.md": "For beta\n" });
  });

  test("a leak or a duplicate that no place avoids is noted", () => {
    expect(both(context("except: [beta]")).warnings).toMatchObject([
      { code: "TEXT_LEAKS", target: "beta", message: expect.stringContaining("ALPHA.md") },
    ]);
    const pinned = both(rule("output: {alpha: .alpha/rules/r.md, beta: BETA.md}"));
    expect(pinned.warnings).toMatchObject([{ code: "TEXT_LOADED_TWICE", target: "alpha" }]);
    expect(codes(both({ "s.xcaf": head("skill", "s", "except: [alpha]") }).warnings)).toEqual(["TEXT_LEAKS"]);
    expect(both({ "s.xcaf": head("skill", "s") }).warnings).toEqual([]);
  });

  test("the order of the targets changes nothing", () => {
    const files = { ...context(), ...rule(), "a.xcaf": agent("a"), "m.xcaf": head("mcp", "m", "command: x") };
    expect(build(files, { adapters: [loner, beta, alpha] })).toEqual(build(files, { adapters: [alpha, beta, loner] }));
  });

  test("in isolated mode nothing goes into a file that the locking runtime reads", () => {
    const result = both({ ...context(), ...rule() }, { switching: "isolated" });
    expect([Object.keys(result.text), filesOf(result, "alpha"), result.warnings]).toEqual([
      ["BETA.private.md"],
      [[], []],
      [],
    ]);
  });

  test("a runtime that locks and has no relay cannot be isolated, and a warning says so", () => {
    const result = build(context(), { adapters: [{ ...alpha, relay: undefined }], switching: "isolated" });
    expect([Object.keys(result.text), codes(result.warnings)]).toEqual([["ALPHA.md"], ["NOT_ISOLATED"]]);
  });

  test("a file that its runtime would cut draws a warning", () => {
    expect(
      codes(build({ "c.xcaf": withBody("context", "c", "é".repeat(2600)) }, { adapters: [beta] }).warnings),
    ).toEqual(["TEXT_CUT"]);
  });
});

describe("the ledger", () => {
  const files = {
    "agents.xcaf": documents(
      head("agent", "worker", "description: d"),
      head("agent", "fixed", "description: d\nblueprint: a"),
    ),
    "blueprints.xcaf": documents(
      head("blueprint", "a", 'agents: "*"\nrules: [a, common]'),
      head("blueprint", "b", 'agents: "*"\nrules: [b, common]'),
    ),
    ...Object.fromEntries(["a", "b", "common"].map((name) => [`${name}.xcaf`, withBody("rule", name, name)])),
  };
  const holds = (agentName, options) => {
    const [atStart, now] = ["a", "b"].map((blueprint) => build(files, { blueprint, ...options }).ledgers[0]);
    return subagentHolds(now, agentName, atStart).map(
      ({ id, road, stale }) => `${id} by ${road}${stale ? ", stale" : ""}`,
    );
  };
  const definition = 'agent "worker" by file';

  test.each([
    ["worker", {}, [definition, 'rule "a" by file, stale', 'rule "common" by file', 'rule "b" by relay']],
    ["worker", { switching: "isolated" }, [definition, 'rule "b" by relay', 'rule "common" by relay']],
    ["worker", { switching: "files" }, [definition, 'rule "a" by file, stale', 'rule "common" by file']],
    ["worker", { adapters: [beta] }, [definition, 'rule "b" by file', 'rule "common" by file']],
    ["scout", {}, ['rule "b" by relay', 'rule "common" by relay']],
    ["fixed", { switching: "isolated" }, ['agent "fixed" by file']],
    ["fixed", {}, ['agent "fixed" by file', 'rule "a" by file, stale', 'rule "common" by file']],
  ])("after a switch from a to b, %s with %o", (name, options, expected) =>
    expect(holds(name, options)).toEqual(expected),
  );

  test("no relay is installed without blueprints, or where files suffice", () => {
    expect(build(rule()).ledgers[0].relayed).toBe(false);
    expect(both(files).ledgers.map(({ relayed }) => relayed)).toEqual([true, false]);
  });
});
