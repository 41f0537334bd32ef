import { describe, expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { ALL_TARGETS, everyKind } from "../../../tests/support/every-kind.js";
import { documents, load } from "../../core/test/helpers.js";
import { NO_STATE } from "../src/records/formats.js";
import { resolveRequest } from "../src/request/request.js";
import { cloneOf, codes, head, inMemory, stages, withBody } from "./helpers.js";

function requestFor(flags, { keys = "targets: [b, a]", applied = {}, inSum = {}, pending } = {}) {
  const project = load({
    "project.xcaf": head("project", "p", keys),
    "all.xcaf": documents(head("blueprint", "base"), head("blueprint", "only-c", "targets: [c]")),
  });
  const names = new Map([...["a", "b", "c"].map((id) => [id, id]), ["alias", "a"]]);
  const history = {
    state: { ...NO_STATE, targets: applied },
    sum: { targets: inSum },
    journal: pending && { pending: [{ targets: pending }] },
  };
  return resolveRequest({ project, scope: "project", catalog: { names } }, history, flags);
}

describe("the request", () => {
  test.each([
    [{}, "", true],
    [{ targets: ["a"] }, "", true],
    [{ blueprint: "base" }, "", false],
    [{ blueprint: "base" }, "default-blueprint: base", true],
    [{ switching: "relay" }, "", true],
    [{ switching: "files" }, "", false],
    [{ switching: "files" }, "switching: files", true],
  ])("for %j and the keys %j is the baseline: %s", (flags, keys, isBaseline) => {
    expect(requestFor(flags, { keys: `targets: [a]\n${keys}` }).isBaseline).toBe(isBaseline);
  });

  test.each([
    [{}, { asked: ["b", "a"], compiled: ["a", "b"], unlisted: [] }],
    [{ targets: ["alias"] }, { asked: ["a"], compiled: ["a", "b"], unlisted: [] }],
    [{ targets: ["c"] }, { asked: ["c"], compiled: ["a", "b", "c"], unlisted: ["c"], inSum: ["b", "a"] }],
    [{ blueprint: "only-c" }, { asked: ["c"], compiled: ["a", "b", "c"], unlisted: [] }],
  ])("for %j has its targets", (flags, targets) => {
    expect(requestFor(flags)).toMatchObject(targets);
  });

  test("removes a target that is no longer listed only on a plain apply, and not if --target added it", () => {
    for (const records of [{ applied: { c: {} } }, { inSum: { c: {} } }]) {
      expect(requestFor({}, records)).toMatchObject({ removed: ["c"], kept: [], compiled: ["a", "b"] });
      expect(requestFor({ blueprint: "base" }, records)).toMatchObject({ removed: [], kept: ["c"] });
      expect(requestFor({ targets: ["a"] }, records)).toMatchObject({ removed: [], kept: ["c"] });
    }
    expect(requestFor({}, { applied: { c: { unlisted: true } } })).toMatchObject({ removed: [], unlisted: ["c"] });
  });

  test("takes up a target whose apply was killed", () => {
    const applied = { a: { at: "1" }, b: { at: "1" } };
    const pending = { ...applied, b: { at: "2" } };
    expect(requestFor({ targets: ["a"] }, { applied, pending }).interrupted).toEqual(["b"]);
  });
});

describe("a target that only --target added", () => {
  const pairs = ALL_TARGETS.flatMap((listed) => ALL_TARGETS.filter((id) => id !== listed).map((id) => [listed, id]));

  test.each(pairs)("changes nothing of %s's, when it is %s", async (listed, extra) => {
    const [plain, tried] = [0, 1].map(() => inMemory(everyKind([listed])));
    for (const project of [plain, tried]) await project.switchTo(undefined, { builtIns });
    await tried.switchTo(undefined, { builtIns, targets: [extra] });
    expect(tried.read("xcaf.sum")).toBe(plain.read("xcaf.sum"));
    await tried.switchTo(undefined, { builtIns });
    expect(tried.read("xcaf.sum")).toBe(plain.read("xcaf.sum"));
    for (const checkout of [tried, cloneOf(tried)]) {
      expect((await checkout.apply({ builtIns, check: true })).ok).toBe(true);
    }
  });

  test("leaves the baseline as it was after a switch and back", async () => {
    const project = inMemory(stages("gemini"));
    await project.switchTo(undefined, { builtIns });
    const sum = project.read("xcaf.sum");
    await project.switchTo("a", { builtIns, targets: ["gemini", "copilot"] });
    await project.switchTo(undefined, { builtIns });
    expect(project.read("xcaf.sum")).toBe(sum);
    expect((await cloneOf(project).apply({ builtIns, check: true })).ok).toBe(true);
  });

  test("may load another's text, and is then told to get listed, which mends it", async () => {
    const sources = (targets) => ({
      "project.xcaf": head("project", "p", `targets: [${targets}]`),
      "xcaf/main.xcaf": withBody("context", "main", "Mine", "targets: [claude]"),
    });
    const leaksFor = async (listed) => {
      const { diagnostics } = await inMemory(sources(listed)).apply({ builtIns, targets: ["claude", "copilot"] });
      return diagnostics.filter(({ code }) => code === "TEXT_LEAKS");
    };
    expect(await leaksFor("claude")).toMatchObject([{ remedy: expect.stringContaining("add copilot to `targets`") }]);
    expect(await leaksFor("claude, copilot")).toEqual([]);
  });

  test("goes without an output that would change a listed target's, and says so", async () => {
    const project = inMemory({
      "project.xcaf": head("project", "p", "targets: [codex]"),
      "xcaf/skills/s/skill.xcaf": withBody("skill", "s", "Listed", "description: S."),
      "xcaf/skills/s/skill.antigravity.xcaf": "---\n---\nUnlisted\n",
    });
    const { diagnostics } = await project.switchTo(undefined, { builtIns, targets: ["codex", "antigravity"] });
    expect(codes(diagnostics)).toContain("TARGET_UNLISTED");
    expect(project.read(".agents/skills/s/SKILL.md")).toContain("Listed");
  });
});
