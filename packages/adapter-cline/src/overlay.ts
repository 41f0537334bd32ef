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

/** The folders in the user's that hold code, which may be a guard, and those that hold text. */
const CODE_FOLDERS = ["hooks", "plugins"];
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

/** Cline has no flag that adds a folder. So the overlay takes the place of the user's, while the login stays where it is. */
export function overlay(request: OverlayRequest): Overlay {
  const { args, env, folder, user } = request;
  const { files, leftOut } = addedFiles(request);
  const textOnly = { files: [], args, env: OWN_PROCESS, leftOut };
  if (files.length === 0) return textOnly;

  const absolute = (path: string) => (/^([/\\]|\w:)/.test(path) ? path : `${user.home}/${path}`);
  const own = absolute(userFolder(env));
  const inUse = (names: string[]) =>
    names.map((name) => `${own}/${name}`).filter((path) => user.namesIn(path).length > 0);
  const [guards] = inUse(CODE_FOLDERS);
  const hasOwnFlag = args.some((arg) => /^--config(=|$)/.test(arg));
  if (guards || hasOwnFlag) {
    const why = guards ? `To add them would turn off what you have in ${guards}.` : "That needs the flag --config.";
    return {
      ...textOnly,
      leftOut: [
        ...leftOut,
        { what: "its own agents, skills, commands, servers, hooks and rules for permissions", why },
      ],
    };
  }
  const why = "The blueprint's files take the place of that folder.";
  return {
    files,
    args: withFlags(args, [`--config=${folder}`]),
    env: { ...OWN_PROCESS, CLINE_DATA_DIR: absolute(dataFolder(env)) },
    leftOut: [...leftOut, ...inUse(TEXT_FOLDERS).map((path) => ({ what: `what you have in ${path}`, why }))],
  };
}
