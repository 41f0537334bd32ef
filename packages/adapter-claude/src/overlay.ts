import {
  jsonFile,
  keysLeftOut,
  moveFiles,
  type Overlay,
  type OverlayRequest,
  withFlags,
} from "@xcaf/adapter-kit/runtime";

const SETTINGS = ".claude/settings.json";
const SERVERS = ".mcp.json";

type Values = Record<string, unknown>;

const joined = (list: unknown, more: string[]) => [...[list ?? []].flat(), ...more];

/** The settings that hide, item by item, what the blueprint lacks. Hiding the project would drop its deny rules too. */
function withHiding(settings: Values, { project, unwanted }: OverlayRequest, textFiles: string[]): Values {
  const permissions: Values = Object(settings.permissions);
  const asGlob = (path: string) => `${project.replaceAll("\\", "/")}/${path}`.replace(/[()[\]{}*?!+@|]/g, "\\$&");
  const switchedOff = [...unwanted.skills, ...unwanted.commands].map((name) => [name.replaceAll("/", ":"), "off"]);
  return {
    ...settings,
    permissions: {
      ...permissions,
      deny: joined(
        permissions.deny,
        unwanted.agents.map((name) => `Agent(${name})`),
      ),
    },
    skillOverrides: { ...Object(settings.skillOverrides), ...Object.fromEntries(switchedOff) },
    disabledMcpjsonServers: joined(settings.disabledMcpjsonServers, unwanted.servers),
    claudeMdExcludes: joined(settings.claudeMdExcludes, textFiles.map(asGlob)),
  };
}

export function overlay(request: OverlayRequest): Overlay {
  const { folder, args, values, unwanted } = request;
  const moved = moveFiles(request.files, {
    agents: ".claude/agents",
    skills: ".claude/skills",
    commands: ".claude/commands",
  });
  const { disableAllHooks, ...settings } = values[SETTINGS] ?? {};
  // With CLAUDE.md hidden, Claude Code would load the AGENTS.md beside it.
  const standIns = unwanted.textFiles.flatMap((path) =>
    path.endsWith("CLAUDE.md") ? path.replace(/(\.claude\/)?CLAUDE\.md$/, "AGENTS.md") : [],
  );
  const textFiles = [...unwanted.textFiles, ...standIns];
  // Claude Code takes only one such flag.
  const hasOwnSettings = args.some((arg) => /^--settings(=|$)/.test(arg));
  const servers = values[SERVERS];
  return {
    files: [
      ...moved.files,
      jsonFile("settings.json", withHiding(settings, request, textFiles)),
      ...(servers ? [jsonFile("mcp.json", servers)] : []),
    ],
    args: withFlags(args, [
      ...(moved.files.length > 0 ? [`--add-dir=${folder}`] : []),
      ...(hasOwnSettings ? [] : [`--settings=${folder}/settings.json`]),
      ...(servers ? [`--mcp-config=${folder}/mcp.json`] : []),
    ]),
    hidden: hasOwnSettings ? {} : { ...unwanted, textFiles },
    leftOut: [
      ...moved.leftOut,
      ...keysLeftOut(values, { [SETTINGS]: "all", [SERVERS]: "all" }),
      ...(disableAllHooks
        ? [{ what: "disable-all-hooks", why: "It would turn off the checkout's guards and the relay." }]
        : []),
      ...(hasOwnSettings && Object.keys(settings).length > 0
        ? [{ what: "its settings and hooks", why: "Your own --settings takes their place." }]
        : []),
    ],
  };
}
