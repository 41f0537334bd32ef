import {
  jsonFile,
  keysLeftOut,
  moveFiles,
  type Overlay,
  type OverlayRequest,
  withFlags,
} from "@xcaf/adapter-kit/runtime";
import { isTrusted } from "./home.js";
import { RUNNER_EXTENSION } from "./hooks.js";
import { TRUST } from "./layout.js";

const SETTINGS = ".pi/settings.json";
const SERVERS = ".pi/mcp.json";

// Without trust the relay does not run, and so cannot send the texts of a hidden file that are still wanted.
const EXTENSION = `// Written by xcaf; do not edit. Adds a blueprint's servers, and hides the skills and files that it lacks.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

export default function (pi) {
  const { servers, skills, textFiles } = JSON.parse(readFileSync(new URL("../session.json", import.meta.url), "utf8"));
  for (const [name, config] of Object.entries(servers)) pi.registerMcpServer(name, config);
  pi.on("before_agent_start", ({ systemPromptOptions: options }, ctx) => {
    const hidden = ctx.isProjectTrusted() ? textFiles.map((path) => resolve(ctx.cwd, path)) : [];
    options.contextFiles = options.contextFiles.filter(({ path }) => !hidden.includes(path));
    options.skills = options.skills.filter(({ name }) => !skills.includes(name));
  });
}
`;

/** The flags for the blueprint's settings. The user's own flags win. */
function settingFlags({ args, values, config }: OverlayRequest): string[] {
  const own = values[SETTINGS] ?? {};
  const { defaultProvider, defaultModel } = { ...config(SETTINGS), ...own };
  const flags = {
    "--model": (own.defaultModel ?? own.defaultProvider) && [defaultProvider, defaultModel].filter(Boolean).join("/"),
    "--thinking": own.defaultThinkingLevel,
  };
  return Object.entries(flags).flatMap(([name, value]) => (value && !args.includes(name) ? [name, `${value}`] : []));
}

/** The overlay is a Pi package, whose skills and prompts outrank the project's of the same name. */
export function overlay(request: OverlayRequest): Overlay {
  const { folder, args, files, values, unwanted, config, project, env, user } = request;
  const isApproved = args.some((arg) => arg === "--approve" || arg === "-a");
  const runners = files.filter(({ path }) => path.endsWith(RUNNER_EXTENSION));
  const moved = moveFiles(
    files.filter((file) => !runners.includes(file)),
    { skills: "skills", prompts: "prompts" },
  );
  // The extension finds the runner from its own path, so it is loaded where xcaf has put it.
  const loaders = runners.map(({ path }) => ({
    path: "extensions/xcaf-blueprint-hooks.js",
    content: `export { default } from "../scripts/${path}";\n`,
  }));
  const servers = Object(values[SERVERS]?.mcpServers);
  const outranked = Object.keys(servers).filter((name) => Object.hasOwn(Object(config(SERVERS).mcpServers), name));
  const hidden = { skills: unwanted.skills, textFiles: unwanted.textFiles.filter((path) => !path.includes("/")) };
  return {
    files: [
      ...moved.files,
      ...loaders,
      { path: "extensions/xcaf-blueprint.js", content: EXTENSION },
      jsonFile("session.json", { servers, ...hidden }),
    ],
    args: withFlags(args, ["--extension", folder, ...settingFlags(request)]),
    hidden,
    leftOut: [
      ...moved.leftOut,
      ...outranked.map((name) => ({ what: `its own server "${name}"`, why: `The one in ${SERVERS} outranks it.` })),
      ...keysLeftOut(values, {
        [SERVERS]: ["mcpServers"],
        [SETTINGS]: ["defaultProvider", "defaultModel", "defaultThinkingLevel"],
      }),
    ],
    needs: isApproved || isTrusted(project, env, user.config) ? [] : [TRUST],
  };
}
