import assert from "node:assert/strict";
import { type Adapter, type Build, compile, loadProject } from "@xcaf/core";
import { DECLARED_KEYS, gather, importItems, meansTheSame, pathsOf, valueOfClaims } from "@xcaf/core/internal";
import fc from "fast-check";
import { stringify as toml } from "smol-toml";
import { buildWith, manifest } from "./build.js";
import { BASES, COMPANIONS, type SampledKind, VALUES } from "./samples.js";

const SEED = 20_261_225;
const RUNS = 25;
const WORDS = [
  "word",
  "a: b",
  "#12",
  "[x]",
  "*",
  '"q"',
  "it's",
  "${HOME}",
  "${var.x}",
  "$ARGUMENTS",
  "é😀",
  "\\n",
  "1.0",
];

const prose = (...more: string[]) =>
  fc.array(fc.constantFrom(...WORDS, ...more), { maxLength: 6 }).map((words) => ["Text", ...words, "end"].join(" "));

/** These keys make some adapters write a second file, which import passes through and does not fold back. */
const LEFT_OUT = ["native", "disable-model-invocation", "permissions", "disabled-tools", "disabled", "paths", "memory"];

function resourceOf(kind: SampledKind, name: string, more: fc.Arbitrary<object> = fc.constant({})) {
  const keys = DECLARED_KEYS[kind].filter((key) => !LEFT_OUT.includes(key) && !COMPANIONS[`${kind}.${key}`]);
  const chosen = fc.record(
    Object.fromEntries(keys.map((key) => [key, fc.constantFrom(...(VALUES[key] ?? ["sample"]))])),
    { requiredKeys: [] },
  );
  const hasBody = !["hooks", "mcp", "settings"].includes(kind);
  return fc
    .tuple(chosen, more, prose(), prose("\n\n", "\n---\n"))
    .map(([fields, extra, description, body]) =>
      manifest(
        kind,
        name,
        { ...BASES[kind], ...fields, ...extra, description: description.replaceAll("${", () => "$${") },
        hasBody ? body : "",
      ),
    );
}

const scopes = fc.constantFrom<object>(
  {},
  { paths: ["src/**/*.{ts,tsx}"] },
  { activation: "model-decided" },
  { activation: "manual-mention" },
);

const projects = fc.tuple(
  ...(["agent", "skill", "command", "mcp", "hooks", "settings"] as const).map((kind) =>
    resourceOf(kind, kind === "hooks" || kind === "settings" ? "default" : `my-${kind}`),
  ),
  resourceOf("rule", "my-rule", scopes),
  resourceOf("context", "my-context", fc.constantFrom<object>({}, { path: "apps/web" })),
);

const filesOf = ({ files, sharedFiles }: Build) =>
  [
    ...files,
    ...sharedFiles.map(({ path, format, claims }) => ({
      path,
      content: (format === "toml" ? toml : JSON.stringify)(valueOfClaims(claims)),
    })),
  ].map(({ path, content }) => ({ path, content: Buffer.from(content) }));

/** Every file that is rendered is read as a resource, and the sources that come of it render the same again. */
export async function checkImport(adapter: Adapter): Promise<void> {
  const reader = (await adapter.reader?.())?.default;
  assert.ok(reader, "the reader's module has no default export");
  const sources = [{ adapter, reader }];
  const property = fc.property(projects, (manifests) => {
    const build = buildWith(adapter, Object.assign({}, ...manifests));
    const files = filesOf(build);
    // Such as a plugin of the adapter's own. It holds nothing of the user's, and only has to come back.
    const fromNoSource = build.files.filter((file) => file.sources.length === 0).map(({ path }) => path);
    const imported = importItems({ sources, items: gather(sources, files, true).items, files, targets: [adapter.id] });
    assert.deepEqual(imported.refused, []);
    const read = imported.items.flatMap(pathsOf);
    const again = filesOf(compile(loadProject({ files: imported.files }), { adapters: [adapter] }));
    assert.deepEqual(
      again.map(({ path }) => path),
      files.map(({ path }) => path),
    );
    for (const [index, { path, content }] of files.entries()) {
      if (fromNoSource.includes(path) && content.equals(again[index]?.content ?? Buffer.alloc(0))) continue;
      assert.ok(read.includes(path), `${path} is not read`);
      assert.ok(meansTheSame(path, content, again[index]?.content ?? ""), `${path} comes back changed`);
    }
  });
  fc.assert(property, { seed: SEED, numRuns: RUNS, includeErrorInReport: true });
}
