import { type FileOutput, hookScripts, type Rendering, spotOf } from "@xcaf/adapter-kit";

const textOf = ({ content }: FileOutput) => (typeof content === "string" ? content : new TextDecoder().decode(content));

const isJson = ({ path }: FileOutput) => path.endsWith(".json");

/** Import keeps a second file of Copilot's hooks among the scripts. */
const isHooksFile = (file: FileOutput) =>
  isJson(file) && /"version"\s*:/.test(textOf(file)) && /"hooks"\s*:/.test(textOf(file));

/**
 * Copilot takes every JSON file below `hooks/` for a file of hooks. So scripts that have other JSON beside them go to
 * another folder, unless they were written to be in that one.
 */
export function placeScripts(rendering: Rendering): { scripts: string; files: FileOutput[] } {
  const { folder, hooks } = rendering.input;
  const usual = `${folder}/hooks`;
  const files = hookScripts(rendering);
  const strays = files.filter((file) => isJson(file) && !isHooksFile(file));
  if (!hooks || strays.length === 0) return { scripts: usual, files };

  const dialects = Object.values(hooks.events ?? {}).flatMap((groups) => groups.map((group) => Object(group).dialect));
  const isOwn = [hooks.dialect, ...dialects].includes("copilot") || Object.keys(hooks.native).length > 0;
  const namesFolder = [JSON.stringify(hooks.events ?? {}), ...files.map(textOf)].some((text) => text.includes(usual));
  if (isOwn || namesFolder) {
    const paths = strays.map(({ path }) => path).join(", ");
    if (!isOwn) spotOf(rendering, hooks, ["artifacts"]).warn(`It will try to load ${paths} as hooks.`);
    return { scripts: usual, files };
  }
  const scripts = `${folder}/hook-scripts`;
  const moved = (file: FileOutput) => ({ ...file, path: scripts + file.path.slice(usual.length) });
  return { scripts, files: files.map((file) => (isHooksFile(file) ? file : moved(file))) };
}
