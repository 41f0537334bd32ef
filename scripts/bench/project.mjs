import { manifest, writeFile } from "./files.mjs";

const bodyOf = (name) =>
  `## ${name}\n\n${`In ${name}, prefer plain data, and let every name say what it holds.\n`.repeat(30)}`;

/**
 * Writes a project of this many resources, each about 2 kB: a fifth agents, a fifth skills, and the rest scoped rules.
 * The blueprints `even` and `odd` extend a base of the agents and skills with a context and half of the rules each.
 */
export function writeProject(root, resources) {
  const write = (kind, name, keys, hasBody = true) => {
    const path = kind === "project" ? "project.xcaf" : `xcaf/${kind}s/${name}/${kind}.xcaf`;
    const described = [...keys, `description: The ${name} ${kind}.`];
    writeFile(root, path, hasBody ? manifest(kind, name, described, bodyOf(name)) : manifest(kind, name, keys));
  };
  const many = (kind, length, keysOf) =>
    Array.from({ length }, (_, index) => {
      write(kind, `${kind}-${index}`, keysOf(index));
      return `${kind}-${index}`;
    });
  const fifth = Math.round(resources / 5);
  const agents = many("agent", fifth, () => ["tools: [Read, Grep]"]);
  const skills = many("skill", fifth, () => []);
  const rules = many("rule", resources - 2 * fifth, (index) => [`paths: ["src/part-${index}/**"]`]);
  write("project", "bench", ["targets: [claude, cursor, copilot]"], false);
  write("blueprint", "base", [`agents: [${agents}]`, `skills: [${skills}]`], false);
  for (const [parity, name] of ["even", "odd"].entries()) {
    write("context", name, [`default: ${parity === 0}`]);
    write(
      "blueprint",
      name,
      ["extends: base", `contexts: [${name}]`, `rules: [${rules.filter((_, index) => index % 2 === parity)}]`],
      false,
    );
  }
}
