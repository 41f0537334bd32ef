import {
  flag,
  jsonFile,
  keysLeftOut,
  moveFiles,
  type Overlay,
  type OverlayRequest,
  withFlags,
} from "@xcaf/adapter-kit/runtime";
import { settingsFile } from "./layout.js";

type Values = Record<string, unknown>;

const DEFAULTS_VARIABLE = "QWEN_CODE_SYSTEM_DEFAULTS_PATH";
const SYSTEM_FOLDERS = ["/etc/qwen-code", "/Library/Application Support/QwenCode", "C:/ProgramData/qwen-code"];
const CARRIED = ["hooks", "permissions", "mcpServers", "model"];

const isMap = (value: unknown): value is Values => typeof value === "object" && value !== null && !Array.isArray(value);

/** Lists are joined, and maps merged. */
function merged(base: unknown, more: unknown): unknown {
  if (Array.isArray(base) && Array.isArray(more)) return [...base, ...more];
  if (!isMap(base) || !isMap(more)) return more ?? base;
  return Object.fromEntries(Object.keys({ ...base, ...more }).map((key) => [key, merged(base[key], more[key])]));
}

/** The machine's own defaults. The overlay's file takes the place of theirs, so it has to hold them too. */
function systemDefaults({ env, user, folder }: OverlayRequest): unknown {
  const chosen = env[DEFAULTS_VARIABLE];
  // A session that is started from another's shell has that one's overlay in the variable.
  const isOverlay = chosen?.startsWith(folder.replace(/(\.xcaffold).*/s, "$1"));
  const besideSettings = env.QWEN_CODE_SYSTEM_SETTINGS_PATH?.replace(/[/\\][^/\\]*$/, "");
  const usual = (besideSettings ? [besideSettings] : SYSTEM_FOLDERS).map((each) => `${each}/system-defaults.json`);
  return (chosen && !isOverlay ? [chosen] : usual).map(user.config).reduce<unknown>(merged, {});
}

/** The only settings file that a session can be given is the lowest layer. Its lists and hooks add to the others'. */
export function overlay(request: OverlayRequest): Overlay {
  const { folder, args, values, unwanted, config } = request;
  const moved = moveFiles(request.files, { skills: "skills" });
  const { hooks, permissions, mcpServers, model } = values[settingsFile.path] ?? {};
  const hiding = {
    permissions: { deny: unwanted.agents.map((name) => `Agent(${name})`) },
    skills: { disabled: unwanted.skills, directories: moved.files.length > 0 ? [`${folder}/skills`] : [] },
    slashCommands: { disabled: unwanted.commands.map((name) => name.replaceAll("/", ":")) },
    mcp: { excluded: unwanted.servers },
  };
  const layers = [settingsFile.seed, systemDefaults(request), { hooks, permissions, mcpServers, model }, hiding];
  const hasOwnModel = args.some((arg) => /^(-m|--model)(=|$)/.test(arg));
  const checkoutsServers = {
    ...Object(config(".mcp.json").mcpServers),
    ...Object(config(settingsFile.path).mcpServers),
  };
  const overruled = Object.keys(Object(mcpServers)).filter((name) => Object.hasOwn(checkoutsServers, name));
  return {
    files: [...moved.files, jsonFile("settings.json", layers.reduce(merged))],
    args: withFlags(args, flag("--model", !hasOwnModel && Object(model).name)),
    env: { [DEFAULTS_VARIABLE]: `${folder}/settings.json` },
    hidden: { ...unwanted, textFiles: [] },
    leftOut: [
      ...moved.leftOut,
      ...keysLeftOut(values, { [settingsFile.path]: CARRIED }),
      ...overruled.map((name) => ({ what: `its own server "${name}"`, why: "The checkout's of that name wins." })),
    ],
  };
}
