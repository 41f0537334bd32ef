import { compile } from "@xcaf/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import kiro from "../../../examples/kiro-adapter/src/index.js";
import { ALL_TARGETS, adapters, everyKind } from "../../../tests/support/every-kind.js";
import { isolatedSurfaces } from "../src/build/switching.js";
import { arrange } from "../src/layout/arrange.js";
import { candidatesOf } from "../src/layout/candidates.js";
import { loadMatcherOf } from "../src/layout/loads.js";
import { searchPlaces } from "../src/layout/search.js";
import { textsOf, variantMarker } from "../src/layout/texts.js";
import { codes, head, load, withBody } from "./helpers.js";

const COST = { missing: 1e8, locked: 1e6, leak: 1e4, twice: 100, unscoped: 1 };
const RUNS = Number(process.env.XCAF_LAYOUT_RUNS ?? 200);

const byId = (some) => some.toSorted((a, b) => (a.id < b.id ? -1 : 1));
const likeKiro = (count) =>
  Array.from({ length: count }, (_, index) => {
    const id = `kiro${index}`;
    const render = ({ placements }) => ({
      outputs: placements.map(({ path, surface, resource, body }) => ({
        path,
        surface,
        content: body,
        from: [resource],
      })),
    });
    return {
      ...kiro,
      id,
      label: id,
      render,
      layout: JSON.parse(JSON.stringify(kiro.layout).replaceAll(".kiro", `.${id}`)),
    };
  });

const SHAPES = [
  { kind: "context" },
  { kind: "context", path: "web" },
  { kind: "rule", activation: "always" },
  { kind: "rule", activation: "path-glob", paths: ["src/**"] },
  { kind: "rule", activation: "model-decided" },
];
const OUTPUTS = ["AGENTS.md", "CLAUDE.md", "GEMINI.md", "web/AGENTS.md", ".claude/rules/pinned.md"];

/** Texts of every shape, which some targets lack, word differently or pin to a path. */
function projectsFor(pool, most) {
  const someIds = fc.oneof(fc.constant([]), fc.subarray(pool.map(({ id }) => id)));
  const pins = fc.array(fc.tuple(fc.constantFrom(...pool.map(({ id }) => id)), fc.constantFrom(...OUTPUTS)), {
    maxLength: 2,
  });
  const text = fc.record({
    shape: fc.constantFrom(...SHAPES),
    except: someIds,
    reworded: fc.oneof(fc.constant([]), someIds),
    pins: fc.oneof(fc.constant([]), fc.constant([]), pins),
  });
  return fc.record({
    chosen: fc.oneof(...[most, 1].map((minLength) => fc.subarray(pool, { minLength, maxLength: most }))),
    texts: fc.array(text, { minLength: 1, maxLength: 5 }),
    isIsolated: fc.constantFrom(false, false, true),
  });
}

function candidatesFor({ chosen, texts, isIsolated }) {
  const markVariant = variantMarker();
  return byId(chosen).map((adapter) => {
    const { id, layout } = adapter;
    const resources = texts.flatMap(({ shape, except = [], reworded = [], pins = [] }, index) =>
      except.includes(id)
        ? []
        : [{ ...shape, name: `t${index}`, body: `${reworded.includes(id)}`, output: new Map(pins).get(id) }],
    );
    const [contexts, rules] = ["context", "rule"].map((kind) => resources.filter((each) => each.kind === kind));
    return candidatesOf({
      adapter,
      texts: textsOf({ contexts, rules }, layout).map(markVariant),
      isolated: isIsolated ? isolatedSurfaces(adapter) : [],
      unlisted: false,
      loadOf: loadMatcherOf(layout),
    });
  });
}

/** Tries every combination of places. Of the cheapest, it takes the first with the lowest total of ranks. */
function bestOfAll(candidates) {
  const combinations = candidates.reduce(
    (all, places) => all.flatMap((some) => places.map((place) => [...some, place])),
    [[]],
  );
  const scored = combinations.map((choices) => {
    const destinationsFor = (target) => choices.find((choice) => choice.target === target).destinations;
    const { faults } = arrange(
      choices.map(({ target }) => target),
      destinationsFor,
    );
    const ranks = choices.map(({ rank }) => rank);
    return { ranks, cost: faults.reduce((sum, { kind }) => sum + COST[kind], 0), total: ranks.reduce((a, b) => a + b) };
  });
  return scored.sort((a, b) => a.cost - b.cost || a.total - b.total)[0].ranks;
}

const [CONTEXT, NESTED, , SCOPED, ON_DEMAND] = SHAPES;

/** Faults that go when another text moves. They are too rare for a short random run to find. */
const INDIRECT = [
  // Two of Copilot's files become equal, and so count once.
  { chosen: adapters, texts: [{ shape: CONTEXT, except: ["claude", "codex"] }, { shape: CONTEXT }] },
  // OpenCode gets a nested file of its own, which hides Claude Code's.
  {
    chosen: adapters.filter(({ id }) => ["claude", "codex", "opencode"].includes(id)),
    texts: [
      { shape: NESTED },
      { shape: NESTED, except: ["codex", "opencode"] },
      { shape: CONTEXT, except: ["codex", "opencode"] },
      { shape: CONTEXT },
    ],
  },
  // Codex stops relying on a file that it reads only because a rule is pinned there.
  {
    chosen: adapters,
    texts: [
      { shape: SCOPED, except: ALL_TARGETS.filter((id) => id !== "copilot"), pins: [["copilot", "AGENTS.md"]] },
      { shape: CONTEXT },
      { shape: ON_DEMAND, pins: Object.entries({ codex: "GEMINI.md", cursor: "CLAUDE.md" }) },
    ],
  },
];

// Trying every combination takes long for many targets, so the larger sets get fewer runs.
test.each([
  ["up to seven built-in targets", adapters, 7, RUNS],
  ["up to nine, among them outsiders", [...adapters, ...likeKiro(2)], 9, RUNS / 4],
  ["up to all the built-in targets", adapters, adapters.length, RUNS / 20],
])(
  "for %s, the search finds what trying every combination finds",
  { timeout: RUNS * 600 },
  (_, pool, most, numRuns) => {
    const property = fc.property(projectsFor(pool, most), (project) => {
      const candidates = candidatesFor(project);
      expect(searchPlaces(candidates).choices.map(({ rank }) => rank)).toEqual(bestOfAll(candidates));
    });
    const examples = most === adapters.length ? INDIRECT.map((project) => [project]) : [];
    fc.assert(property, { seed: 10, numRuns, examples });
  },
);

const subsets = Array.from({ length: 2 ** adapters.length - 1 }, (_, bits) =>
  adapters.filter((_, index) => (bits + 1) & (1 << index)),
);

test("in every set of the built-in targets, each gets each text, and more than once only with a note", () => {
  const project = load({ ...everyKind(), "project.xcaf": head("project", "p") });
  for (const subset of subsets) {
    const { ledgers, diagnostics } = compile(project, { adapters: subset });
    expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
    for (const { target, texts } of ledgers) {
      for (const { id, files, surface } of texts) {
        const isNoted = diagnostics.some(
          (found) => found.target === target && found.message.includes(`${id} more than once`),
        );
        const where = `${id} for ${target} among ${subset.map(({ id }) => id)}`;
        expect(files.length, where).toBeGreaterThan(0);
        if (!isNoted || surface === "context" || surface === "rule") expect(files, where).toHaveLength(1);
      }
    }
  }
});

test("with ten more targets like Kiro, every text is still loaded once", () => {
  const project = load({ ...everyKind(), "project.xcaf": head("project", "p") });
  const misloaded = (some) =>
    compile(project, { adapters: some }).diagnostics.filter(
      ({ code, file }) => /^TEXT_|^LAYOUT_/.test(code) && (!file || /context|rules/.test(file)),
    );
  expect(misloaded([...adapters, ...likeKiro(10)])).toEqual(misloaded(adapters));
});

test("targets that no fault involves cost no tries", () => {
  const apart = Array.from({ length: 20 }, (_, index) => {
    const places = ["a", "b", "c"].map((name) => ({ context: `.z${index}/${name}.md`, rule: `.z${index}/${name}.md` }));
    return { id: `z${index}`, layout: { loads: [{ path: `.z${index}/*` }], places } };
  });
  const texts = SHAPES.map((shape) => ({ shape }));
  const triesFor = (chosen) => searchPlaces(candidatesFor({ chosen, texts })).tries;
  expect(triesFor([...adapters, ...apart])).toBe(triesFor(adapters));
  const combinations = adapters.reduce((count, { layout }) => count * layout.places.length, 1);
  expect(triesFor(adapters)).toBeLessThan(combinations / 4);
});

test("a search that reaches its limit says so, and still gives a layout", () => {
  // Each target's text leaks to `spy` from any of its places, which only trying them all can show.
  const ids = Array.from({ length: 9 }, (_, index) => `t${index}`);
  const [base] = likeKiro(1);
  const target = (id, loads, files) => ({
    ...base,
    id,
    layout: {
      folder: `.${id}`,
      loads: [{ path: loads }],
      places: files.map((file) => ({ context: file, rule: file })),
    },
  });
  const writers = ids.map((id) =>
    target(
      id,
      `${id}/*`,
      ["a", "b", "c"].map((name) => `${id}/${name}.md`),
    ),
  );
  const rules = ids.map((id) => [`${id}.xcaf`, withBody("rule", id, id, `targets: {${id}: {}}`)]);
  const build = compile(load(Object.fromEntries(rules)), { adapters: [...writers, target("spy", "**", ["spy.md"])] });
  expect(codes(build.diagnostics)).toContain("LAYOUT_SEARCH_STOPPED");
  expect(build.files.map(({ path }) => path)).toEqual(ids.map((id) => `${id}/a.md`));
});
