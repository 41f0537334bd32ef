import {
  COMMAND_AS_SKILL,
  commandsAsSkills,
  defineAdapter,
  expandBraces,
  fileOf,
  globsOf,
  markdown,
  type Output,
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
import { agentFields, commandFields, ruleFields, skillFields } from "./fields.js";
import { globalLayout, homeVariables, layout, relay } from "./layout.js";
import { mcpDialect } from "./mcp.js";
import { syntaxOf } from "./prompts.js";

const label = "GitHub Copilot";
const CLOUD_PROMPT_CHARS = 30_000;
/** Copilot takes these for secrets in any tool's result, and that is how a skill's text reaches the model. */
const MASKED = /\b(Bearer |password=)\S/;

function markdownFiles(rendering: Rendering): Output[] {
  const { folder, agents, placements } = rendering.input;
  const skills: SkillFolder = {
    folder: `${folder}/skills`,
    fills: ["arguments", "position"],
    syntaxOf,
    names: {
      pattern: /^[A-Za-z0-9][\w .:-]{0,63}$/,
      rule: "Use at most 64 ASCII letters, digits and hyphens, and start with a letter or digit.",
    },
    maxDescriptionChars: 1024,
  };
  for (const agent of agents.filter(({ body }) => body.length > CLOUD_PROMPT_CHARS))
    spotOf(rendering, agent).warn(`Its cloud agent takes a prompt of at most ${CLOUD_PROMPT_CHARS} characters.`);
  for (const skill of rendering.input.skills) {
    const [, start] = MASKED.exec(skill.body) ?? [];
    if (start) spotOf(rendering, skill).warn(`It masks "${start.trim()}" and the word after it in the skill's text.`);
  }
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
  homeVariables,
  relay,
  reader: () => import("./reader.js"),
  runtime: () => import("./runtime.js"),
  render(input) {
    const withInstructions = input.agents.filter(({ native }) => native["include-custom-instructions"] === true);
    return {
      ...render(input),
      agentsStartWith: Object.fromEntries(withInstructions.map(({ name }) => [name, "session"])),
    };
  },
});
