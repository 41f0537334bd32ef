import * as read from "@xcaf/adapter-kit/read";
import { settingsFields } from "./config.js";
import { agentFields, commandFields, ruleFields, skillFields } from "./fields.js";
import { hookDialect } from "./hooks.js";
import { EDITOR_FILE, editorDialect, mcpDialect } from "./mcp.js";
import { INPUT, promptFileSyntax } from "./prompts.js";

const FOLDERS = "agents,chatmodes,copilot,hooks,hook-scripts,instructions,prompts,skills";

/** A project has one hooks manifest, so only one hooks file becomes that. Any other is copied, like a script. */
function hooks(reading: read.Reading) {
  const files = reading.matching(/^\.github\/hooks\/(?!xcaf-relay)[^/]+\.json$/).map(({ path }) => path);
  const path = files.find((each) => each.endsWith("/xcaf.json")) ?? files[0] ?? "";
  return read.hooks(path, hookDialect, { folder: ".github" })(reading);
}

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

export default read.readParts(
  [`.github/{${FOLDERS}}/**`, ".github/{copilot-instructions.md,mcp.json}", ".mcp.json", EDITOR_FILE],
  [
    read.contextAt(".github/copilot-instructions.md"),
    read.markdownFiles("rule", /^\.github\/instructions\/(.+)\.instructions\.md$/, (header = {}) => {
      const paths = read.globsIn(header.applyTo);
      return { ...read.readFields(ruleFields, header), paths: `${paths}` === "**" ? undefined : paths };
    }),
    read.agents(/^\.github\/(?:agents|chatmodes)\/(.+?)(?:\.agent|\.chatmode)?\.md$/, agentFields, ["description"]),
    prompts,
    read.skills(/^\.github\/skills\/([^/]+)\/SKILL\.md$/, skillFields),
    read.settings(".github/copilot/settings.json", settingsFields),
    servers,
    hooks,
  ],
);
