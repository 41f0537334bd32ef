// Packs in other tools' forms, read and compiled in memory.
import { compile, loadProject } from "@xcaf/core";
import { readPack, withPacks } from "@xcaf/core/internal";
import { expect } from "vitest";
import { head } from "../../packages/core/test/helpers.js";
import { adapters } from "./every-kind.js";

export const readers = await Promise.all(
  adapters.map(async (adapter) => ({ adapter, reader: (await adapter.reader()).default })),
);

/** A value that is neither text nor bytes is written as JSON. A script with a `#!` is executable. */
export const packFiles = (tree) =>
  Object.entries(tree).map(([path, value]) => {
    if (value instanceof Uint8Array) return { path, content: value };
    const text = typeof value === "string" ? value : JSON.stringify(value, null, 2);
    return { path, content: new TextEncoder().encode(text), executable: text.startsWith("#!") };
  });

export const readTree = (tree, name = "kit") => readPack(name, packFiles(tree), readers);

export const skillText = (name, keys = "", body = `Do ${name}.`) =>
  `---\nname: ${name}\ndescription: About ${name}.\n${keys && `${keys}\n`}---\n${body}\n`;

export const runs = (command, more) => [{ hooks: [{ type: "command", command, ...more }] }];

const textOf = (content) => (typeof content === "string" ? content : new TextDecoder().decode(content));

/** Reads a pack, and compiles it for every target, which has to give no error. */
export function compiledPack(tree, name = "kit") {
  const pack = readTree(tree, name);
  expect(pack).toMatchObject({ kind: "read" });
  expect(Object.keys(pack.madeFrom).sort()).toEqual(pack.files.map(({ path }) => path).sort());
  const manifest = head("project", "p", `packs: [{source: ./${name}, allow: digest}]`);
  const project = loadProject({ files: [{ path: "project.xcaf", content: manifest }] });
  const build = compile(withPacks(project, [{ ...pack, name, prefix: `${name}/`, digest: "digest" }]), { adapters });
  expect(build.diagnostics.filter(({ severity, code }) => severity === "error" || code === "FILE_UNUSED")).toEqual([]);
  const claimsIn = (path) => build.sharedFiles.find((file) => file.path === path)?.claims ?? [];
  return {
    ...pack,
    build,
    /** Such as `skill triage`. */
    resources: pack.files.flatMap(({ path }) => {
      const [, resource, kind] = /^xcaf\/\w+\/(.+)\/(\w+)\.xcaf$/.exec(path) ?? [];
      return kind ? `${kind} ${resource}` : [];
    }),
    notes: pack.leftOut.map(({ path, why }) => `${path}: ${why}`),
    source: (path) => textOf(pack.files.find((file) => file.path === `xcaf/${path}`).content),
    output: (path) => textOf(build.files.find((file) => file.path === path)?.content ?? ""),
    /** The values that a shared file gets under a key of this name. */
    claimed: (path, name) => claimsIn(path).flatMap(({ key, value }) => (key.at(-1) === name ? [value] : [])),
  };
}
