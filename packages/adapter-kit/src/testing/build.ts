import assert from "node:assert/strict";
import { type Adapter, type Build, type CompileOptions, compile, loadProject } from "@xcaf/core";
import { markdown } from "../render/frontmatter.js";
import { BASES, type SampledKind } from "./samples.js";

export type SampleFiles = Record<string, string>;

export const manifest = (kind: string, name: string, keys: Record<string, unknown> = {}, body = ""): SampleFiles => ({
  [`${kind}/${name}.xcaf`]: markdown(
    { kind, version: "1.0", name, ...keys },
    body.replaceAll("${", () => "$${"),
  ),
});

export const BODY = "The sample's own text.";

export function sample(kind: SampledKind, keys: Record<string, unknown> = {}, body = BODY): SampleFiles {
  const hasBody = !["hooks", "mcp", "settings"].includes(kind);
  return manifest(
    kind,
    kind === "memory" ? "owner/sample" : `sample-${kind}`,
    { ...BASES[kind], ...keys },
    hasBody ? body : "",
  );
}

/** What samples refer to. */
const SURROUNDINGS: SampleFiles = {
  ...manifest("agent", "owner", BASES.agent, "Owns the memory."),
  ...manifest("skill", "helper", BASES.skill, "Helps."),
  "xcaf/project.vars": "model-tier-sample-tier = sample-model",
};

/** Compiles `files` for one adapter, and fails on any error. */
export function buildWith(adapter: Adapter, files: SampleFiles, options: Partial<CompileOptions> = {}): Build {
  const sources = Object.entries({ ...SURROUNDINGS, ...files }).map(([path, content]) => ({ path, content }));
  const build = compile(loadProject({ files: sources }), { adapters: [adapter], ...options });
  assert.deepEqual(
    build.diagnostics.filter(({ severity }) => severity === "error"),
    [],
  );
  return build;
}

/** All that a build writes, as one comparable text. */
export const outputOf = ({ files, sharedFiles }: Build): string =>
  JSON.stringify([
    files.map(({ path, content }) => [path, Buffer.from(content).toString()]),
    sharedFiles.map(({ path, claims }) => [path, claims.map(({ key, value }) => [key, value])]),
  ]);
