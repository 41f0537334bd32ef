import { apply, clean, eject, importProject, init, status } from "@xcaf/workspace";
import { builtIns } from "../../apps/cli/src/targets/built-ins.js";
import { onDisk } from "./cli.js";

/** A temporary home folder. Each command runs with `--global`, and with no variables but HOME and those that it is given. */
export function homeWith(files) {
  const home = onDisk(files, "home");
  const commands = Object.entries({ apply, clean, eject, import: importProject, init, status }).map(([name, run]) => [
    name,
    (variables = {}, more = {}) =>
      run({ global: true, cwd: home.root, builtIns, env: { ...variables, HOME: home.root }, ...more }),
  ]);
  const matching = (isWanted) => Object.fromEntries(Object.entries(home.tree()).filter(([path]) => isWanted(path)));
  return {
    ...home,
    ...Object.fromEntries(commands),
    /** All but xcaf's own folder. */
    config: () => matching((path) => !path.startsWith(".xcaffold")),
    sources: () => matching((path) => path.startsWith(".xcaffold/xcaf/")),
  };
}

/** Global sources, by their paths from the home folder. */
export const globalSources = (targets, files) => ({
  ".xcaffold/global.xcaf": `kind: global\nversion: "1.0"\ntargets: [${targets}]\n`,
  ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`.xcaffold/xcaf/${path}`, text])),
});

/** The result, once it is known to be a success. */
export async function succeeds(running) {
  const result = await running;
  if (!result.ok) throw new Error(JSON.stringify([result.diagnostics, result.leftAlone, result.targets], null, 1));
  return result;
}
