import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { inMemory } from "../../workspace/test/helpers.js";

export { agent, documents, head, withBody } from "../../core/test/helpers.js";

/** Applies `files` for one adapter, and gives the outputs as that runtime would parse them. */
export async function applied(adapter, files, options = {}) {
  const project = inMemory(files);
  const builtIns = [{ id: adapter.id, load: async () => ({ default: adapter }) }];
  const { diagnostics } = await project.switchTo(undefined, { builtIns, targets: [adapter.id], ...options });
  return {
    ...project,
    toml: (path) => JSON.parse(JSON.stringify(parseToml(project.read(path)))),
    header: (path) => parseYaml(project.read(path).split(/^---$/m)[1]),
    said: (code) => diagnostics.filter((found) => found.code === code).map(({ message }) => message),
  };
}
