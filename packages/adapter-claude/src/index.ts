import {
  claudeFamily,
  commandPrompt,
  defineAdapter,
  fileOf,
  markdown,
  type Output,
  type Rendering,
  renderParts,
  type Skill,
  skillFiles,
  spotOf,
  supportsOf,
  writeFields,
} from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };
import { globalLayout, homeVariables, layout, relay } from "./layout.js";
import { mcpDialect } from "./mcp.js";
import { memoryByAgent, memoryFiles } from "./memory.js";
import { plugin } from "./plugin.js";
import { agentFields, commandFields, ruleFields, skillFields } from "./resources.js";
import { settingsFields } from "./settings.js";
import { hookOutputs, mcpOutputs, relayOutputs, settingsOutputs } from "./shared-files.js";

const label = "Claude Code";
const TRUST = "Claude Code ignores an agent's own hooks and MCP servers until you trust the folder.";

function agentFiles(rendering: Rendering): Output[] {
  const { agents, memory, scope } = rendering.input;
  const memoryOf = memoryByAgent(memory);
  return agents.flatMap((agent) => {
    const entries = memoryOf.get(agent.name) ?? [];
    // Only this scope reads the folder that memory is written to.
    const memoryScope = entries.length > 0 ? [scope === "global" ? "user" : "project"] : undefined;
    const header = writeFields(agentFields, { ...agent, memory: agent.memory ?? memoryScope }, rendering);
    const needs = scope === "project" && (header.hooks || header.mcpServers) ? TRUST : undefined;
    return [
      fileOf(agent, "agent", `.claude/agents/${agent.name}.md`, markdown(header, agent.body), needs),
      ...memoryFiles(agent.name, entries),
    ];
  });
}

/** Claude Code runs these when it loads a skill. To the other runtimes they are text. */
const SHELL_PLACEHOLDER = /(?<!\S)!`[^`\n]+`|^```!/m;

function checkImportedSkill(skill: Skill, rendering: Rendering): void {
  const from = Object.keys(skill["imported-from"] ?? {});
  if (from.length === 0 || from.includes("claude") || !SHELL_PLACEHOLDER.test(skill.body)) return;
  spotOf(rendering, skill).warn(`It runs each !\`command\` in its text, which is plain text to ${from.join(" and ")}.`);
}

function skills(rendering: Rendering): Output[] {
  for (const skill of rendering.input.skills) checkImportedSkill(skill, rendering);
  return skillFiles(rendering, skillFields, {
    folder: ".claude/skills",
    describesItself: true,
    renameAsset: (path) => path.replace(/^examples\//, ""),
  });
}

const commandFiles = (rendering: Rendering) =>
  rendering.input.commands.map((command) =>
    fileOf(
      command,
      "command",
      `.claude/commands/${command.name}.md`,
      markdown(writeFields(commandFields, command, rendering), commandPrompt(rendering, command)),
    ),
  );

const render = renderParts(label, [
  agentFiles,
  skills,
  commandFiles,
  (rendering) => claudeFamily.ruleFiles(rendering, ruleFields),
  settingsOutputs,
  mcpOutputs,
  hookOutputs,
  relayOutputs,
]);

export default defineAdapter({
  contract: 1,
  id: "claude",
  label,
  supports: supportsOf({
    agent: agentFields,
    skill: skillFields,
    command: commandFields,
    rule: ruleFields,
    mcp: mcpDialect.fields,
    settings: settingsFields,
    hooks: {},
    memory: {},
  }),
  boundary,
  layout,
  globalLayout,
  homeVariables,
  relay,
  reader: () => import("./reader.js"),
  plugin,
  runtime: () => import("./runtime.js"),
  render(input) {
    const withoutInstructions = input.agents.filter(({ native, blueprint }) => native.omitClaudeMd ?? blueprint);
    return {
      ...render(input),
      agentsStartWith: Object.fromEntries(withoutInstructions.map(({ name }) => [name, "nothing"])),
    };
  },
});
