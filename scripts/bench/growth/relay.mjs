import { manifest, writeFile } from "../files.mjs";
import { markedSpawn } from "../hooks.mjs";
import { writeProject } from "../project.mjs";

/** Each further blueprint has the rules of `odd`, and a context of its own of about 2 kB. */
function writeBlueprints(root, count) {
  writeProject(root, 60);
  const write = (kind, name, keys, body) =>
    writeFile(root, `xcaf/${name}-${kind}.xcaf`, manifest(kind, name, keys, body));
  for (let index = 0; index < count; index++) {
    const name = `stage-${index}`;
    write("context", name, [], `In ${name}, do one thing at a time, and say which.\n`.repeat(40));
    write("blueprint", name, ["extends: odd", `contexts: [${name}]`]);
  }
}

export const axes = [
  { name: "Blueprints: the relay, with a marker", sizes: [200, 2000], prepare: markedSpawn(writeBlueprints) },
];
