import {
  claudeFamily,
  commandPrompt,
  defineAdapter,
  fileOf,
  markdown,
  type Rendering,
  renderParts,
  type SkillFolder,
  skillFiles,
  supportsOf,
  toml,
  writeFields,
} from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };
import { agentFields, agentFiles } from "./agents.js";
import { hookOutputs } from "./hooks.js";
import { globalLayout, homeVariables, layout } from "./layout.js";
import { relay } from "./relay.js";
import { commandFields, mcpDialect, promptSyntax, ruleFields, skillFields } from "./resources.js";
import { settingsFields, settingsOutputs } from "./settings.js";

const label = "Qwen Code";

const skillFolder: SkillFolder = {
  folder: ".qwen/skills",
  fills: [],
  names: { pattern: /^[\p{L}\p{N}_:.-]+$/u, rule: "It takes letters, digits and _ : . -" },
};

const commandFiles = (rendering: Rendering) =>
  rendering.input.commands.map((command) => {
    const header = writeFields(commandFields, command, rendering);
    const prompt = commandPrompt(rendering, command, promptSyntax);
    // It still reads the TOML of Gemini CLI, and an imported command stays in that form.
    const content = command.output?.endsWith(".toml") ? toml({ prompt, ...header }) : markdown(header, prompt);
    return fileOf(command, "command", `.qwen/commands/${command.name}.md`, content);
  });

export default defineAdapter({
  contract: 1,
  id: "qwen",
  label,
  supports: supportsOf({
    agent: agentFields,
    skill: skillFields,
    command: commandFields,
    rule: ruleFields,
    mcp: mcpDialect.fields,
    settings: settingsFields,
    hooks: {},
  }),
  boundary,
  layout,
  globalLayout,
  homeVariables,
  relay,
  reader: () => import("./reader.js"),
  runtime: () => import("./runtime.js"),
  render: renderParts(label, [
    (rendering) => claudeFamily.ruleFiles(rendering, ruleFields),
    agentFiles,
    (rendering) => skillFiles(rendering, skillFields, skillFolder),
    commandFiles,
    settingsOutputs,
    hookOutputs,
  ]),
});
