import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { markedSpawn } from "../hooks.mjs";
import { writeProject } from "../project.mjs";

/** Each further blueprint has the rules of `odd`, and a context of its own of about 2 kB. */
function writeBlueprints(root, count) {
  writeProject(root, 60);
  const write = (name, kind, rest) =>
    writeFileSync(
      join(root, `xcaf/${name}-${kind}.xcaf`),
      `---\nkind: ${kind}\nversion: "1.0"\nname: ${name}\n${rest}`,
    );
  for (let index = 0; index < count; index++) {
    const name = `stage-${index}`;
    write(name, "context", `---\n${`In ${name}, do one thing at a time, and say which.\n`.repeat(40)}`);
    write(name, "blueprint", `extends: odd\ncontexts: [${name}]\n---\n`);
  }
}

export const axes = [
  { name: "Blueprints: the relay, with a marker", sizes: [200, 2000], prepare: markedSpawn(writeBlueprints) },
];
