import {
  jsonFile,
  keysLeftOut,
  moveFiles,
  type Overlay,
  type OverlayRequest,
  withFlags,
} from "@xcaf/adapter-kit/runtime";
import { RUNNER_PLUGIN } from "./hooks.js";
import { dataFolder, OWN_PROCESS, userFolder } from "./launch.js";
import { MCP_PLUGIN, SERVERS_FILE, SERVERS_PLUGIN } from "./mcp-plugin.js";

const SERVERS = `.cline/${SERVERS_FILE}`;

/** What is in the user's folder beside hooks and plugins. */
const TEXT_FOLDERS = ["agents", "rules", "skills", "workflows"];

function addedFiles({ files, values }: OverlayRequest) {
  const runners = files.filter(({ path }) => path.endsWith(RUNNER_PLUGIN));
  const others = files.filter((file) => !runners.includes(file) && !file.path.endsWith(SERVERS_PLUGIN));
  const moved = moveFiles(others, { agents: "agents", skills: "skills", workflows: "workflows" });
  // The plugin finds the runner from its own path, so it is loaded where xcaf has put it.
  const loaders = runners.map(({ path }) => ({
    path: RUNNER_PLUGIN,
    content: `export { default } from "../scripts/${path}";\n`,
  }));
  const servers = values[SERVERS] && [
    jsonFile(SERVERS_FILE, values[SERVERS]),
    { path: SERVERS_PLUGIN, content: MCP_PLUGIN },
  ];
  return {
    files: [...moved.files, ...loaders, ...(servers ?? [])],
    leftOut: [...moved.leftOut, ...keysLeftOut(values, { [SERVERS]: "all" })],
  };
}

/** Any of the user's hooks and plugins may be a guard. A manifest can name a plugin that is one file, but no other. */
function usersCode(own: string, { user }: OverlayRequest) {
  const pathsIn = (folder: string) => user.namesIn(`${own}/${folder}`).map((name) => `${own}/${folder}/${name}`);
  const paths = pathsIn("plugins").filter((path) => /\.[jt]s$/.test(path));
  return {
    files: paths.length > 0 ? [jsonFile("plugins/user/package.json", { cline: { plugins: [{ paths }] } })] : [],
    lost: [...pathsIn("hooks"), ...pathsIn("plugins")].find(
      (path) => !paths.includes(path) && !/\/\.[^/]*$/.test(path),
    ),
  };
}

/** Cline has no flag that adds a folder. So the overlay takes the place of the user's, while the login stays where it is. */
export function overlay(request: OverlayRequest): Overlay {
  const { args, env, folder, user } = request;
  const { files, leftOut } = addedFiles(request);
  const textOnly = { files: [], args, env: OWN_PROCESS, leftOut };
  if (files.length === 0) return textOnly;

  const absolute = (path: string) => (/^([/\\]|\w:)/.test(path) ? path : `${user.home}/${path}`);
  const own = absolute(userFolder(env));
  const code = usersCode(own, request);
  if (code.lost || args.some((arg) => /^--config(=|$)/.test(arg))) {
    const what = "its own agents, skills, commands, servers, hooks and permissions";
    const why = code.lost
      ? `To add them would turn off your ${code.lost}.`
      : "They need the flag --config, which you have given.";
    return { ...textOnly, leftOut: [...leftOut, { what, why }] };
  }
  const hidden = TEXT_FOLDERS.map((name) => `${own}/${name}`).filter((path) => user.namesIn(path).length > 0);
  const why = "Cline takes the blueprint's files only in place of that folder.";
  return {
    files: [...files, ...code.files],
    args: withFlags(args, [`--config=${folder}`]),
    env: { ...OWN_PROCESS, CLINE_DATA_DIR: absolute(dataFolder(env)) },
    leftOut: [...leftOut, ...hidden.map((path) => ({ what: `what you have in ${path}`, why }))],
  };
}
