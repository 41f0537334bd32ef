import * as read from "@xcaf/adapter-kit/read";
import { settingsFields } from "./config.js";
import { agentFields, commandFields, ruleFields, skillFields } from "./fields.js";
import { hookDialect } from "./hooks.js";
import { EDITOR_FILE, editorDialect, mcpDialect } from "./mcp.js";
import { INPUT, promptFileSyntax } from "./prompts.js";

const FOLDERS = "agents,chatmodes,copilot,hooks,hook-scripts,instructions,prompts,skills";

/** A project has one hooks manifest, so only one hooks file becomes that. Any other is copied, like a script. */
const hooksIn = (folder: string, isGlobal?: boolean) => (reading: read.Reading) => {
  const files = reading.matching(/^\.\w+\/hooks\/(?!xcaf-relay)[^/]+\.json$/).map(({ path }) => path);
  const path = files.find((each) => each.endsWith("/xcaf.json")) ?? files[0] ?? "";
  return read.hooks(path, hookDialect, { folder, isGlobal })(reading);
};

/** The names of a prompt's inputs go in front of its hint, in the order in which the user is to type them. */
const prompts = (reading: read.Reading) =>
  read
    .markdownFiles("command", /^\.github\/prompts\/(.+)\.prompt\.md$/, (header = {}) =>
      read.readFields(commandFields, header),
    )(reading)
    .flatMap((draft) => {
      const inputs = [...new Set([...(draft.body ?? "").matchAll(INPUT)].map(([, name = ""]) => name))];
      const hint = [inputs.map((name) => `[${name}]`).join(" "), draft.fields["argument-hint"]]
        .filter(Boolean)
        .join(": ");
      const named = inputs.length > 0 ? { ...draft, fields: { ...draft.fields, "argument-hint": hint } } : draft;
      return read.commands(() => [named], promptFileSyntax(hint))(reading);
    });

/** A server has one entry for each target, so one that is in the CLI's files too is imported from there. */
function servers(reading: read.Reading) {
  const ofCli = [
    ...read.servers(".mcp.json", "mcpServers", mcpDialect, { shared: true })(reading),
    ...read.servers(".github/mcp.json", "mcpServers", mcpDialect)(reading),
  ];
  const ofEditor = read
    .servers(
      EDITOR_FILE,
      "servers",
      editorDialect,
    )(reading)
    .flatMap((server) => {
      const twin = ofCli.find(({ name }) => name === server.name);
      return twin ? reading.leave(EDITOR_FILE, `its server "${server.name}" is imported from ${twin.path}`) : server;
    });
  return [...ofCli, ...ofEditor];
}

function rule(header: Record<string, unknown> = {}) {
  const paths = read.globsIn(header.applyTo);
  return { ...read.readFields(ruleFields, header), paths: `${paths}` === "**" ? undefined : paths };
}

const global = read.readParts(
  [
    ".copilot/{copilot-instructions.md,mcp-config.json,settings.json}",
    ".copilot/{agents,hooks,hook-scripts,instructions,skills}/**",
  ],
  [
    read.contextAt(".copilot/copilot-instructions.md"),
    read.markdownFiles("rule", /^\.copilot\/instructions\/(.+)\.instructions\.md$/, rule),
    read.agents(/^\.copilot\/agents\/(.+?)(?:\.agent)?\.md$/, agentFields, ["description"]),
    read.skills(/^\.copilot\/skills\/([^/]+)\/SKILL\.md$/, skillFields),
    read.settings(".copilot/settings.json", settingsFields),
    read.servers(".copilot/mcp-config.json", "mcpServers", mcpDialect),
    hooksIn(".copilot", true),
  ],
);

const reader = read.readParts(
  [`.github/{${FOLDERS}}/**`, ".github/{copilot-instructions.md,mcp.json}", ".mcp.json", EDITOR_FILE],
  [
    read.contextAt(".github/copilot-instructions.md"),
    read.markdownFiles("rule", /^\.github\/instructions\/(.+)\.instructions\.md$/, rule),
    read.agents(/^\.github\/(?:agents|chatmodes)\/(.+?)(?:\.agent|\.chatmode)?\.md$/, agentFields, ["description"]),
    prompts,
    read.skills(/^\.github\/skills\/([^/]+)\/SKILL\.md$/, skillFields),
    read.settings(".github/copilot/settings.json", settingsFields),
    servers,
    hooksIn(".github"),
  ],
);

export default { ...reader, global };
