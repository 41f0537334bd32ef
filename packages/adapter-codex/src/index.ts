import {
  type Agent,
  COMMAND_AS_SKILL,
  type Command,
  commandsAsSkills,
  defineAdapter,
  type Fields,
  fileOf,
  modelField,
  promptOf,
  type Rendering,
  renderParts,
  SKILLS_BY_NAME,
  type Skill,
  type SkillFolder,
  skillFiles,
  standardSkillFields,
  supportsOf,
  toml,
  writeFields,
} from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };
import { configOutputs, effort, models, settingsFields, trustFor } from "./config.js";
import { globalLayout, layout } from "./layout.js";
import { mcpDialect } from "./mcp.js";

const label = "Codex";
const NO_TOOL_LIST = { dropped: "Its agents have no list of tools." };
const HIDDEN = { emulated: "A policy file beside the skill hides it from the model." };

// Any other key would make Codex reject the agent.
const agentFields: Fields<Agent> = {
  name: "name",
  description: "description",
  model: modelField("model", models),
  effort,
  readonly: {
    key: "sandbox_mode",
    emulated: "It asks for a read-only sandbox, which Codex does not yet apply to an agent.",
    write(readonly, spot) {
      if (readonly) spot.unenforced("It accepts a read-only sandbox for an agent, but the agent can still write.");
      return readonly ? "read-only" : undefined;
    },
  },
  tools: NO_TOOL_LIST,
  "disallowed-tools": NO_TOOL_LIST,
  skills: SKILLS_BY_NAME,
  "mcp-servers": { dropped: "An agent has its parent's servers." },
};

const skillFields: Fields<Skill> = { ...standardSkillFields, "disable-model-invocation": HIDDEN };
const commandFields: Fields<Command> = { description: "description", "disable-model-invocation": HIDDEN };

const skillFolder: SkillFolder = {
  folder: ".agents/skills",
  otherwise: ".codex/skills",
  extras: (resource): Record<string, string> =>
    resource["disable-model-invocation"]
      ? { "agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n" }
      : {},
};

const agentFiles = (rendering: Rendering) =>
  rendering.input.agents.map((agent) => {
    const content = toml({ developer_instructions: promptOf(agent), ...writeFields(agentFields, agent, rendering) });
    return fileOf(agent, "agent", `.codex/agents/${agent.name}.toml`, content, trustFor(rendering));
  });

export default defineAdapter({
  contract: 1,
  id: "codex",
  label,
  supports: {
    ...supportsOf({
      agent: agentFields,
      skill: skillFields,
      command: commandFields,
      mcp: mcpDialect.fields,
      settings: settingsFields,
      hooks: {},
    }),
    command: COMMAND_AS_SKILL,
    rule: { level: "emulated", why: "It is folded into AGENTS.md." },
  },
  boundary,
  layout,
  globalLayout,
  runtime: () => import("./runtime.js"),
  render: renderParts(label, [
    agentFiles,
    (rendering) => skillFiles(rendering, skillFields, skillFolder),
    (rendering) => commandsAsSkills(rendering, commandFields, skillFolder),
    configOutputs,
  ]),
});
