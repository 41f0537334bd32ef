import {
  COMMAND_AS_SKILL,
  commandsAsSkills,
  defineAdapter,
  fileOf,
  promptOf,
  type Rendering,
  renderParts,
  type SkillFolder,
  skillFiles,
  supportsOf,
  toml,
  writeFields,
} from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };
import { configOutputs, settingsFields, trustFor } from "./config.js";
import { checkFallbackFiles } from "./fallback.js";
import { agentFields, commandFields, skillFields } from "./fields.js";
import { globalLayout, homeVariables, layout, relay } from "./layout.js";
import { mcpDialect } from "./mcp.js";

const label = "Codex";
const skillFolder: SkillFolder = {
  folder: ".agents/skills",
  otherwise: ".codex/skills",
  fills: [],
  syntaxOf: () => ({ id: "codex", forms: {} }),
  names: { pattern: /^.{1,64}$/su, rule: "A name has at most 64 characters." },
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
  homeVariables,
  relay,
  reader: () => import("./reader.js"),
  runtime: () => import("./runtime.js"),
  render: renderParts(label, [
    agentFiles,
    (rendering) => skillFiles(rendering, skillFields, skillFolder),
    (rendering) => commandsAsSkills(rendering, commandFields, skillFolder),
    configOutputs,
    checkFallbackFiles,
  ]),
});
