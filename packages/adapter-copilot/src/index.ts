import {
  type Agent,
  COMMAND_AS_SKILL,
  type Command,
  commandsAsSkills,
  defineAdapter,
  expandBraces,
  type Fields,
  fileOf,
  globsOf,
  listOf,
  markdown,
  modelField,
  type Output,
  providerKeys,
  type Rendering,
  type Rule,
  renderParts,
  type Skill,
  skillFiles,
  standardSkillFields,
  supportsOf,
  type ToolNames,
  toolFields,
  toolNames,
  writeFields,
} from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };
import { configOutputs, mcpDialect, models, settingsFields } from "./config.js";
import { globalLayout, layout, relay } from "./layout.js";

const label = "GitHub Copilot";

const tools: ToolNames = {
  names: toolNames({
    read: "Read NotebookRead",
    search: "Grep Glob LS",
    edit: "Edit Write MultiEdit NotebookEdit",
    execute: "Bash PowerShell",
    agent: "Agent Task",
    web: "WebFetch WebSearch",
    todo: "TodoWrite",
    skill: "Skill",
  }),
  mcp: (server, tool) => `${server}/${tool}`,
};

const invocation = { "disable-model-invocation": "disable-model-invocation", "user-invocable": "user-invocable" };

const agentFields: Fields<Agent> = {
  name: "name",
  description: "description",
  model: modelField("model", models),
  ...toolFields(tools, (granted) => ({ tools: granted })),
  skills: listOf("skills"),
  ...invocation,
  provider: providerKeys("target", "metadata"),
};

const skillFields: Fields<Skill> = { ...standardSkillFields, ...invocation, "argument-hint": "argument-hint" };

const commandFields: Fields<Command> = {
  description: "description",
  "argument-hint": "argument-hint",
  "disable-model-invocation": "disable-model-invocation",
};

const ruleFields: Fields<Rule> = {
  description: "description",
  "exclude-agents": {
    key: "excludeAgent",
    write(agents, spot) {
      if (agents.includes("cloud-agent")) spot.warn("Excluding cloud-agent hides the rule from the CLI too.");
      return agents.length > 1 ? agents : agents[0];
    },
  },
};

function markdownFiles(rendering: Rendering): Output[] {
  const { folder, agents, placements } = rendering.input;
  const skills = { folder: `${folder}/skills` };
  return [
    ...agents.map((agent) =>
      fileOf(
        agent,
        "agent",
        `${folder}/agents/${agent.name}.agent.md`,
        markdown(writeFields(agentFields, agent, rendering), agent.body),
      ),
    ),
    ...placements.map((placement) => {
      const { path, surface, resource, body } = placement;
      // VS Code does not apply a rule that has no `applyTo`.
      const applyTo = globsOf(placement).flatMap(expandBraces).join(",") || "**";
      return fileOf(
        resource,
        surface,
        path,
        markdown({ applyTo, ...(resource.kind === "rule" && writeFields(ruleFields, resource, rendering)) }, body),
      );
    }),
    ...skillFiles(rendering, skillFields, skills),
    ...commandsAsSkills(rendering, commandFields, skills),
  ];
}

const render = renderParts(label, [markdownFiles, configOutputs]);

export default defineAdapter({
  contract: 1,
  id: "copilot",
  label,
  supports: {
    ...supportsOf({
      agent: agentFields,
      skill: skillFields,
      command: commandFields,
      rule: ruleFields,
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
  render(input) {
    const withInstructions = input.agents.filter(({ native }) => native["include-custom-instructions"] === true);
    return {
      ...render(input),
      agentsStartWith: Object.fromEntries(withInstructions.map(({ name }) => [name, "session"])),
    };
  },
});
