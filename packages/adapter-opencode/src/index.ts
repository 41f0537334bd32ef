import {
  type Agent,
  type Command,
  defineAdapter,
  type Fields,
  fileOf,
  markdown,
  modelField,
  type Output,
  positive,
  promptOf,
  type Rendering,
  renderParts,
  SKILLS_BY_NAME,
  type Spot,
  skillFiles,
  standardSkillFields,
  supportsOf,
  toolFields,
  writeFields,
} from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };
import { configOutputs, mcpDialect, models, settingsFields, tools } from "./config.js";
import { globalLayout, layout } from "./layout.js";

const label = "OpenCode";
const COLOR = /^(#[0-9a-fA-F]{6}|primary|secondary|accent|success|warning|error|info)$/;

/** An `allow` here would beat the project's own denials, so only the single tools of a denied server get one. */
function permission(granted: string[], { input, resource }: Spot<Agent>) {
  const servers = input.mcp.flatMap(({ name }) => tools.mcp?.(name, "*") ?? []);
  const needed = [...granted, ...(resource.skills?.length ? ["skill"] : [])];
  const denied = [...new Set([...Object.values(tools.names).flat(), ...servers])].filter(
    (name) => !needed.includes(name),
  );
  const single = granted.filter((name) =>
    denied.some((server) => server.endsWith("*") && name.startsWith(server.slice(0, -1))),
  );
  return {
    permission: Object.fromEntries([...denied.map((name) => [name, "deny"]), ...single.map((name) => [name, "allow"])]),
  };
}

// An unknown key would be sent to the model's provider, and a mistyped one would stop the project from loading.
const agentFields: Fields<Agent> = {
  description: "description",
  model: modelField("model", models),
  "max-turns": positive("steps"),
  color: {
    key: "color",
    write: (color, spot) => (COLOR.test(color) ? color : spot.drop(color, "It takes #rrggbb or a theme colour.")),
  },
  "user-invocable": { key: "hidden", write: (invocable) => !invocable },
  ...toolFields(tools, permission),
  skills: SKILLS_BY_NAME,
};

const commandFields: Fields<Command> = {
  description: "description",
  agent: "agent",
  model: modelField("model", models),
};

function markdownFiles(rendering: Rendering): Output[] {
  const { folder, agents, commands, placements } = rendering.input;
  return [
    ...agents.map((agent) => {
      const header = { mode: "subagent", ...writeFields(agentFields, agent, rendering) };
      return fileOf(agent, "agent", `${folder}/agents/${agent.name}.md`, markdown(header, promptOf(agent)));
    }),
    ...commands.map((command) =>
      fileOf(
        command,
        "command",
        `${folder}/commands/${command.name}.md`,
        markdown(writeFields(commandFields, command, rendering), command.body),
      ),
    ),
    // A header would reach the model as text.
    ...placements.map(({ path, surface, resource, body }) => fileOf(resource, surface, path, `${body}\n`)),
    ...skillFiles(rendering, standardSkillFields, { folder: `${folder}/skills` }),
  ];
}

export default defineAdapter({
  contract: 1,
  id: "opencode",
  label,
  supports: {
    ...supportsOf({
      agent: agentFields,
      skill: standardSkillFields,
      command: commandFields,
      mcp: mcpDialect.fields,
      settings: settingsFields,
    }),
    hooks: {
      level: "dropped",
      why: "Its hooks are plugins in JavaScript, which can go in xcaf/provider/opencode/plugins/.",
    },
  },
  boundary,
  layout,
  globalLayout,
  runtime: () => import("./runtime.js"),
  render: renderParts(label, [markdownFiles, configOutputs]),
});
