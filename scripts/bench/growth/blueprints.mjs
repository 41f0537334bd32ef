// Many blueprints: over the same resources, or each with a context and three rules of its own.
import { manifest, writeFile } from "../files.mjs";
import { writeProject } from "../project.mjs";
import { removeOutputs } from "../work.mjs";

const env = { XCAF_NO_CACHE: "1" };
const LONGEST_CHAIN = 10;

function write(root, kind, name, keys, body) {
  const path = kind === "project" ? "project.xcaf" : `xcaf/${name}.xcaf`;
  writeFile(root, path, manifest(kind, name, keys, body?.repeat(30)));
}

function overSameResources(root, count) {
  writeProject(root, 30);
  for (let index = 0; index < count; index++) {
    const rules = [0, 5, 10].map((step) => `rule-${(index + step) % 18}`);
    write(root, "blueprint", `stage-${index}`, ["extends: base", "contexts: [odd]", `rules: [${rules}]`]);
  }
}

const withOwnTexts =
  ({ projectKeys = [], isChained = false } = {}) =>
  (root, count) => {
    write(root, "project", "bench", ["targets: [claude, cursor, copilot]", ...projectKeys]);
    for (let index = 0; index < count; index++) {
      const name = `stage-${index}`;
      const line = `In ${name}, prefer plain data, and let every name say what it holds.\n`;
      write(root, "context", `${name}-context`, [`default: ${index === 0}`], line);
      for (const part of ["a", "b", "c"])
        write(root, "rule", `${name}-${part}`, [`paths: ["${name}/${part}/**"]`], line);
      const parent = isChained && index % LONGEST_CHAIN > 0 ? [`extends: stage-${index - 1}`] : [];
      write(root, "blueprint", name, [...parent, `contexts: [${name}-context]`, `rules: ["${name}-*"]`]);
    }
  };

const afterApply =
  (writeSources, ...args) =>
  ({ root, size, cli, node }) => {
    writeSources(root, size);
    node({ args: [cli, "apply"], env });
    return () => ({ args: [cli, ...args], env });
  };

/** It writes every blueprint's texts for the relay. */
function firstApply({ root, size, cli }) {
  withOwnTexts()(root, size);
  return () => {
    removeOutputs(root);
    return { args: [cli, "apply"], env };
  };
}

const sizes = [30, 300];

export const axes = [
  { name: "Blueprints over the same resources: `validate`", sizes, prepare: afterApply(overSameResources, "validate") },
  { name: "Blueprints with their own texts: `validate`", sizes, prepare: afterApply(withOwnTexts(), "validate") },
  { name: "Blueprints with their own texts: `status`", sizes, prepare: afterApply(withOwnTexts(), "status") },
  { name: "Blueprints in the relay's data: first `apply`", sizes: [100, 1000], prepare: firstApply },
  {
    name: "Blueprints in chains of ten, with `gitignore`: `apply`",
    sizes,
    prepare: afterApply(withOwnTexts({ projectKeys: ["gitignore: true"], isChained: true }), "apply"),
  },
];
