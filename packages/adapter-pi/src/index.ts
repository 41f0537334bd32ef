import {
  commandPrompt,
  defineAdapter,
  fileOf,
  markdown,
  type Output,
  type Rendering,
  renderParts,
  skillFiles,
  supportsOf,
  writeFields,
} from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };
import { configOutputs, settingsFields } from "./config.js";
import { commandFields, promptSyntax, skillFields } from "./fields.js";
import { hookOutputs, hookSupport } from "./hooks.js";
import { globalLayout, homeVariables, layout, withTrustNote } from "./layout.js";
import { mcpDialect } from "./mcp.js";
import { relay, relayOutputs } from "./relay.js";

const label = "Pi";

function markdownFiles(rendering: Rendering): Output[] {
  const { folder, commands, placements } = rendering.input;
  return [
    ...placements.map(({ path, surface, resource, body }) => fileOf(resource, surface, path, `${body}\n`)),
    ...commands.map((command) => {
      // It reads no subfolders, so `db/reset` becomes `db-reset`.
      const path = `${folder}/prompts/${command.name.replaceAll("/", "-")}.md`;
      const header = writeFields(commandFields, command, rendering);
      return fileOf(command, "command", path, markdown(header, commandPrompt(rendering, command, promptSyntax)));
    }),
    ...skillFiles(rendering, skillFields, { folder: ".agents/skills", otherwise: `${folder}/skills`, fills: [] }),
  ];
}

export default defineAdapter({
  contract: 1,
  id: "pi",
  label,
  supports: {
    ...supportsOf({ skill: skillFields, command: commandFields, mcp: mcpDialect.fields, settings: settingsFields }),
    ...hookSupport,
    agent: { level: "dropped", why: "It has no subagents. `xcaf dispatch` can run the agent as a session of its own." },
    memory: { level: "dropped", why: "It has no subagents." },
  },
  boundary,
  layout,
  globalLayout,
  homeVariables,
  relay,
  reader: () => import("./reader.js"),
  runtime: () => import("./runtime.js"),
  render: renderParts(label, [markdownFiles, configOutputs, hookOutputs, relayOutputs].map(withTrustNote)),
});
