import assert from "node:assert/strict";
import type { Adapter, Build, Scope } from "@xcaf/core";
import { boundarySchema, checkAdapter, DECLARED_KEYS, isRecord, isSupported, loadMatcherOf } from "@xcaf/core/internal";
import { RELAY_ROLES } from "@xcaf/relay/internal";
import { parse as parseToml } from "smol-toml";
import { BODY, buildWith, manifest, outputOf, type SampleFiles, sample } from "./testing/build.js";
import { checkImport } from "./testing/round-trip.js";
import { BASES, COMPANIONS, eventsRunning, HOSTILE, type SampledKind, VALUES } from "./testing/samples.js";

/** The `test` of vitest, node:test or any runner like them. */
type Test = (name: string, run: () => void | Promise<void>) => unknown;

const KINDS = Object.keys(BASES) as SampledKind[];

const isDropped = (adapter: Adapter, feature: string) => !isSupported(adapter, feature);

/** Whether a warning points at this key's line, or at an entry of that key, in the sample of this kind. */
const warnsAbout = ({ diagnostics }: Build, kind: SampledKind, key: string) =>
  diagnostics.some(
    ({ severity, file = "", source = "" }) =>
      severity === "warning" &&
      file in sample(kind) &&
      (source.startsWith(`${key}:`) || (key === "permissions" && source.startsWith(" "))),
  );

function checkField(adapter: Adapter, kind: SampledKind, key: string): void {
  const feature = `${kind}.${key}`;
  const values = key === "native" ? [{ [adapter.id]: { sampleKey: ["sample"] } }] : (VALUES[key] ?? ["sample"]);
  const without = outputOf(buildWith(adapter, sample(kind, COMPANIONS[feature])));
  const builds = values.map((value) => buildWith(adapter, sample(kind, { ...COMPANIONS[feature], [key]: value })));
  const changes = builds.some((build) => outputOf(build) !== without);
  if (!isDropped(adapter, feature)) assert.ok(changes, `${feature} is declared as supported, but changes no output`);
  else {
    assert.ok(!changes, `${feature} changes the output, but is not declared as supported`);
    assert.ok(
      builds.some((build) => warnsAbout(build, kind, key)),
      `${feature} is dropped without a note`,
    );
  }
}

/** An empty settings block loses nothing, and a runtime may have no hooks but those that the runner gives it. */
const KEYS_THAT_COUNT: Partial<Record<SampledKind, Record<string, unknown>>> = {
  settings: { language: "sample" },
  hooks: { dialect: "claude" },
};

function checkKind(adapter: Adapter, kind: SampledKind): void {
  const build = buildWith(adapter, sample(kind, KEYS_THAT_COUNT[kind] ?? {}));
  if (isDropped(adapter, kind)) assert.ok(warnsAbout(build, kind, "name"), `${kind} is dropped without a note`);
  else if (["hooks", "mcp"].includes(kind)) assert.notEqual(outputOf(build), outputOf(buildWith(adapter, {})));
  else if (kind !== "settings") assert.ok(outputOf(build).includes(BODY), `the text of a ${kind} reaches no output`);
}

const everyKind = (keysOf: (kind: SampledKind) => Record<string, unknown> = () => ({}), body?: string): SampleFiles =>
  Object.assign({}, ...KINDS.map((kind) => sample(kind, keysOf(kind), body)));

function keysIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(keysIn);
  return isRecord(value) ? Object.entries(value).flatMap(([key, inner]) => [key, ...keysIn(inner)]) : [];
}

function checkHostileText(adapter: Adapter, scope: Scope): void {
  const extra: Partial<Record<SampledKind, object>> = {
    rule: { paths: [HOSTILE] },
    mcp: { args: [HOSTILE], env: { NAME: HOSTILE } },
    hooks: { events: eventsRunning(HOSTILE) },
  };
  const build = buildWith(
    adapter,
    everyKind((kind) => ({ description: HOSTILE, ...extra[kind] }), `${BODY}\n${HOSTILE}`),
    { scope },
  );
  for (const { path, content } of build.files) {
    const text = Buffer.from(content).toString();
    const parse = path.endsWith(".json") ? JSON.parse : path.endsWith(".toml") ? parseToml : undefined;
    // The crudest readers end a header at the first `---`, wherever it is.
    const [, header = "", end = ""] = /^---\n([\s\S]*?)(\n?---)/.exec(text) ?? [];
    if (parse) assert.ok(!keysIn(parse(text)).includes("injected"), `text became a key in ${path}`);
    else if (header) {
      assert.equal(end, "\n---", `text ends the header of ${path} early`);
      assert.doesNotMatch(header, /^injected/m, `text became a key in the header of ${path}`);
    }
    if (!parse && text.includes(BODY)) assert.ok(text.includes(HOSTILE), `the body is altered in ${path}`);
  }
  const claimed = build.sharedFiles.flatMap(({ claims }) =>
    claims.flatMap(({ key, value }) => [...key, ...keysIn(value)]),
  );
  assert.ok(!claimed.includes("injected"), "text became a claimed key");
}

function checkPlaces(adapter: Adapter, scope: Scope): void {
  const key = scope === "global" ? "globalLayout" : "layout";
  const layout = adapter[key] ?? adapter.layout;
  const texts = {
    ...manifest("context", "root", {}, "Root text."),
    ...manifest("context", "nested", { path: "apps/web" }, "Nested text."),
    ...manifest("rule", "group/always", {}, "Always text."),
    ...manifest("rule", "scoped", { paths: ["src/**"] }, "Scoped text."),
    ...manifest("rule", "on-demand", { activation: "model-decided" }, "On-demand text."),
  };
  const loadOf = loadMatcherOf(layout);
  for (const place of [...layout.places, ...(layout.personal?.places ?? [])]) {
    const build = buildWith({ ...adapter, [key]: { ...layout, places: [place] } }, texts, { scope });
    for (const { id, files } of build.ledgers[0]?.texts ?? []) {
      assert.equal(files.length, 1, `the ${id} is loaded from ${files.length} files`);
      assert.ok(files.every(loadOf), `the ${id} goes to ${files[0]}, which \`loads\` does not list`);
      assert.ok(
        build.files.some(({ path }) => path === files[0]),
        `${files[0]} is not rendered`,
      );
    }
  }
}

function checkRelay(adapter: Adapter): void {
  const files = {
    ...manifest("context", "long", { default: false }, "Some words. ".repeat(3000)),
    ...manifest("blueprint", "small"),
    ...manifest("blueprint", "large", { contexts: ["long"] }),
  };
  const [small, large] = ["small", "large"].map((blueprint) => {
    const build = buildWith(adapter, files, { blueprint });
    const sharedFiles = build.sharedFiles.map((file) => ({
      ...file,
      claims: file.claims.filter(({ surface }) => surface === "relay"),
    }));
    return outputOf({ ...build, files: build.files.filter(({ surface }) => surface === "relay"), sharedFiles });
  });
  assert.equal(small, large, "the relay differs between blueprints");
  // The script names every event itself, so only another file counts as a plugin that calls it.
  const plugins = buildWith(adapter, files, { blueprint: "small" })
    .files.filter(({ surface, path }) => surface === "relay" && path !== adapter.relay?.script)
    .map(({ content }) => `${content}`);
  for (const event of Object.keys(adapter.relay?.events ?? {})) {
    const isCalled = small?.includes(`${adapter.id} ${event} 1/`) || plugins.some((code) => code.includes(event));
    assert.ok(isCalled, `no hook calls the relay on ${event}`);
  }
}

/** Registers the cases that follow from what `adapter` declares. There is nothing to switch on or off. */
export function conformance(test: Test, adapter: Adapter): void {
  const named: Test = (name, run) => test(`${adapter.id}: ${name}`, run);
  named("fits the contract, and every boundary cell has its evidence", () => {
    const check = checkAdapter(adapter);
    assert.ok(check.kind === "valid", check.kind === "invalid" ? check.fault : undefined);
  });
  // xcaf passes over a word that it does not know, as it may be a newer adapter's. Here it can only be a typo.
  named("uses only words that the contract has", () => {
    boundarySchema().parse(adapter.boundary);
    for (const [feature, support] of Object.entries(adapter.supports)) {
      assert.ok(
        support === "native" || ["emulated", "dropped"].includes(support.level),
        `${feature} has no such level`,
      );
    }
    for (const [event, { role }] of Object.entries(adapter.relay?.events ?? {})) {
      assert.ok(RELAY_ROLES.includes(role), `${event} has the role "${role}", which the relay would ignore`);
    }
  });
  named("declares only what the language has", () => {
    const features = Object.entries(DECLARED_KEYS).flatMap(([kind, keys]) => [
      kind,
      ...keys.map((key) => `${kind}.${key}`),
    ]);
    assert.deepEqual(
      Object.keys(adapter.supports).filter((feature) => !features.includes(feature)),
      [],
    );
  });

  for (const kind of KINDS) {
    named(`${kind} ${isDropped(adapter, kind) ? "gives a note" : "is written"}`, () => checkKind(adapter, kind));
    for (const key of isDropped(adapter, kind) ? [] : DECLARED_KEYS[kind]) {
      const outcome = isDropped(adapter, `${kind}.${key}`) ? "gives a note" : "changes the output";
      named(`${kind}.${key} ${outcome}`, () => checkField(adapter, kind, key));
    }
  }

  const scopes: Scope[] = adapter.globalLayout ? ["project", "global"] : ["project"];
  for (const scope of scopes) {
    // Core refuses a path that leads outside, and `buildWith` fails on any error.
    named(`${scope}: the same bytes twice, at paths that stay inside`, () => {
      assert.equal(
        outputOf(buildWith(adapter, everyKind(), { scope })),
        outputOf(buildWith(adapter, everyKind(), { scope })),
      );
    });
    named(`${scope}: hostile text stays text`, () => checkHostileText(adapter, scope));
    named(`${scope}: every place is one that the runtime loads, once`, () => checkPlaces(adapter, scope));
  }
  if (adapter.reader) named("import undoes render", () => checkImport(adapter));
  if (adapter.relay) named("the relay is the same for every blueprint", () => checkRelay(adapter));
}
