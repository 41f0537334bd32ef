import {
  COMMAND_AS_SKILL,
  commandsAsSkills,
  defineAdapter,
  fileOf,
  globsOf,
  type Output,
  type Placement,
  promptOf,
  type Rendering,
  renderParts,
  type SkillFolder,
  skillFiles,
  spotOf,
  supportsOf,
  writeFields,
} from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };
import { configOutputs, settingsFields } from "./config.js";
import { agentFields, commandFields, skillFields } from "./fields.js";
import { globsValue, withHeader } from "./header.js";
import { globalLayout, homeVariables, layout, relay } from "./layout.js";
import { mcpDialect } from "./mcp.js";
import { promptSyntax } from "./prompts.js";

const label = "Cursor";
const skillFolder: SkillFolder = { folder: ".cursor/skills", fills: [], syntaxOf: () => promptSyntax };
const SKIPPED_FOLDERS = /^(build|dist|node_modules|__pycache__|\..*)$/;

/** The first of `alwaysApply`, `globs` and `description` that is set decides when a rule is loaded. */
function ruleHeader(placement: Placement): Record<string, unknown> {
  const { surface, resource } = placement;
  const activation = surface === "on-demand-rule" && resource.kind === "rule" ? resource.activation : undefined;
  const described = activation === "model-decided" ? (resource.description ?? resource.name) : undefined;
  const globs = globsValue(globsOf(placement));
  return {
    description: activation ? described : resource.description,
    globs,
    alwaysApply: !activation && !globs,
    ...resource.native,
  };
}

function markdownFiles(rendering: Rendering): Output[] {
  const { agents, skills, placements } = rendering.input;
  for (const skill of skills.filter(({ name }) => SKIPPED_FOLDERS.test(name))) {
    spotOf(rendering, skill, ["name"]).warn("It skips a folder of that name, and so misses the skill.");
  }
  return [
    ...agents.map((agent) =>
      fileOf(
        agent,
        "agent",
        `.cursor/agents/${agent.name}.md`,
        withHeader(writeFields(agentFields, agent, rendering), promptOf(agent)),
      ),
    ),
    ...placements.map((placement) =>
      fileOf(placement.resource, placement.surface, placement.path, withHeader(ruleHeader(placement), placement.body)),
    ),
    ...skillFiles(rendering, skillFields, skillFolder),
    ...commandsAsSkills(rendering, commandFields, skillFolder),
  ];
}

export default defineAdapter({
  contract: 1,
  id: "cursor",
  label,
  supports: {
    ...supportsOf({
      agent: agentFields,
      skill: skillFields,
      command: commandFields,
      rule: {},
      mcp: mcpDialect.fields,
      settings: settingsFields,
      hooks: {},
    }),
    command: COMMAND_AS_SKILL,
  },
  boundary,
  layout,
  globalLayout,
  homeVariables,
  relay,
  reader: () => import("./reader.js"),
  runtime: () => import("./runtime.js"),
  render: renderParts(label, [markdownFiles, configOutputs]),
});
