import { builtIns } from "../../apps/cli/src/targets/built-ins.js";
import { digestOf } from "../../packages/workspace/src/packs/files.js";
import { head, importIn, inMemory } from "./cli.js";

export const below = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

export const digestOfFiles = (files) =>
  digestOf(Object.entries(files).map(([path, text]) => ({ path, content: Buffer.from(text) })));

/** A project with packs beside it. Each is its `files`, with the keys of its entry. `allow: true` gives consent. */
export function withPacks(packs, own = {}, targets = "claude", keys = "") {
  const entries = Object.entries(packs).map(([name, { files, allow, ...entry }]) => ({
    source: `../${name}`,
    ...entry,
    allow: allow === true ? digestOfFiles(files) : allow,
  }));
  const project = inMemory({
    "project.xcaf": head("project", "p", `targets: [${targets}]\npacks: ${JSON.stringify(entries)}\n${keys}`),
    ...Object.assign({}, ...Object.entries(packs).map(([name, { files }]) => below(`../${name}`, files))),
    ...own,
  });
  const withAll = (run) => (more) => run({ builtIns, ...more });
  return {
    ...project,
    apply: withAll(project.apply),
    list: withAll(project.list),
    validate: withAll(project.validate),
    switchTo: (blueprint) => project.switchTo(blueprint, { builtIns }),
    import: (more) => importIn(project, more),
    /** The text of every output. */
    written: () => Object.values(project.outputs()).join("\n"),
  };
}

export const withCode = ({ diagnostics }, code) => diagnostics.filter((each) => each.code === code);
