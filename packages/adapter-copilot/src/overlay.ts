import {
  flag,
  jsonFile,
  keysLeftOut,
  moveFiles,
  type Overlay,
  type OverlayRequest,
  withFlags,
} from "@xcaf/adapter-kit/runtime";

const SERVERS = ".mcp.json";
const HOOKS = ".github/hooks/xcaf.json";
const SETTINGS = ".github/copilot/settings.json";

/** Agents keep their names only in an added folder, and skills reach subagents only from a plugin. */
export function overlay({ folder, args, files, values, unwanted }: OverlayRequest): Overlay {
  const moved = moveFiles(files, { agents: "added/.github/agents", skills: "plugin/skills" });
  const has = (part: string) => moved.files.some(({ path }) => path.startsWith(`${part}/`));
  const { [SERVERS]: servers, [HOOKS]: hooks, [SETTINGS]: settings } = values;
  const hasPlugin = has("plugin") || hooks !== undefined;
  const hasOwnModel = args.some((arg) => /^--model(=|$)/.test(arg));
  return {
    files: [
      ...moved.files,
      ...(hasPlugin ? [jsonFile("plugin/plugin.json", { name: "xcaf-blueprint" })] : []),
      ...(hooks ? [jsonFile("plugin/hooks.json", { version: 1, ...hooks })] : []),
      ...(servers ? [jsonFile("mcp.json", servers)] : []),
    ],
    args: withFlags(args, [
      ...flag("--add-dir", has("added") && `${folder}/added`),
      ...flag("--plugin-dir", hasPlugin && `${folder}/plugin`),
      ...flag("--additional-mcp-config", servers && `@${folder}/mcp.json`),
      ...flag("--model", !hasOwnModel && typeof settings?.model === "string" && settings.model),
      ...unwanted.servers.flatMap((name) => flag("--disable-mcp-server", name)),
    ]),
    hidden: { servers: unwanted.servers },
    leftOut: [...moved.leftOut, ...keysLeftOut(values, { [SERVERS]: "all", [HOOKS]: "all", [SETTINGS]: ["model"] })],
  };
}
