import {
  type Agent,
  COMMAND_AS_SKILL,
  type Command,
  canWrite,
  commandsAsSkills,
  defineAdapter,
  type Fields,
  fileOf,
  globsOf,
  listOf,
  type Models,
  modelField,
  type Output,
  type Placement,
  promptOf,
  type Rendering,
  renderParts,
  SKILLS_BY_NAME,
  type Skill,
  skillFiles,
  spotOf,
  standardSkillFields,
  supportsOf,
  writeFields,
} from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };
import { configOutputs, mcpDialect, settingsFields } from "./config.js";
import { globsValue, withHeader } from "./header.js";
import { globalLayout, layout, relay } from "./layout.js";

const label = "Cursor";
const SKIPPED_FOLDERS = /^(build|dist|node_modules|__pycache__|\..*)$/;

const models: Models = {
  aliases: { flagship: "gpt-5.5", balanced: "claude-sonnet-4-6", fast: "composer-2.5" },
  accepts: /^(inherit$|(claude|gpt|gemini|cursor|composer|o1|o3|grok|kimi)-)/,
};

const agentFields: Fields<Agent> = {
  name: "name",
  description: "description",
  model: modelField("model", models),
  tools: {
    key: "readonly",
    emulated: "An agent with no tool that writes is read-only.",
    write(tools, spot) {
      spot.unenforced("A subagent has all of its parent's tools, or is read-only.");
      return tools.some(canWrite) ? undefined : true;
    },
  },
  readonly: "readonly",
  "disallowed-tools": { dropped: "A subagent has all of its parent's tools, or is read-only." },
  background: "is_background",
  skills: SKILLS_BY_NAME,
};

const commandFields: Fields<Command> = {
  description: "description",
  "argument-hint": "argument-hint",
  "disable-model-invocation": "disable-model-invocation",
};

const skillFields: Fields<Skill> = {
  ...standardSkillFields,
  paths: listOf("paths"),
  "argument-hint": "argument-hint",
  "disable-model-invocation": "disable-model-invocation",
  "user-invocable": "user-invocable",
};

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
    ...skillFiles(rendering, skillFields, { folder: ".cursor/skills" }),
    ...commandsAsSkills(rendering, commandFields, { folder: ".cursor/skills" }),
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
  relay,
  runtime: () => import("./runtime.js"),
  render: renderParts(label, [markdownFiles, configOutputs]),
});
