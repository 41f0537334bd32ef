import {
  type Agent,
  defineAdapter,
  type Fields,
  fileOf,
  globsOf,
  listOf,
  type McpDialect,
  markdown,
  mcpJson,
  type Placement,
  promptOf,
  type Rendering,
  renderParts,
  SKILLS_BY_NAME,
  serverClaims,
  skillFiles,
  standardSkillFields,
  supportsOf,
  writeFields,
} from "@xcaf/adapter-kit";

const label = "Kiro";

// 1. Mappings, as data. `supports` and the notes that users see both follow from these tables.
const agentFields: Fields<Agent> = {
  name: "name",
  description: "description",
  skills: SKILLS_BY_NAME,
  tools: { dropped: "This example does not translate tool names." },
};

const mcp: McpDialect = {
  ...mcpJson,
  fields: { ...mcpJson.fields, disabled: "disabled", "disabled-tools": listOf("disabledTools") },
  transport: (type) => (type === "stdio" ? {} : { type }),
};

// 2. Files. Core has already chosen a path for each context and rule.
function steeringHeader(placement: Placement): Record<string, unknown> {
  const { surface, resource } = placement;
  const globs = globsOf(placement);
  if (globs.length > 0) return { inclusion: "fileMatch", fileMatchPattern: globs };
  if (surface !== "on-demand-rule" || resource.kind !== "rule") return { inclusion: "always" };
  if (resource.activation !== "model-decided") return { inclusion: "manual" };
  return { inclusion: "auto", name: resource.name, description: resource.description ?? resource.name };
}

const steeringFiles = ({ input }: Rendering) =>
  input.placements.map((placement) => {
    const { resource, surface, path, body } = placement;
    return fileOf(resource, surface, path, markdown(steeringHeader(placement), body));
  });

const agentFiles = (rendering: Rendering) =>
  rendering.input.agents.map((agent) => {
    const content = markdown(writeFields(agentFields, agent, rendering), promptOf(agent));
    return fileOf(agent, "agent", `.kiro/agents/${agent.name}.md`, content);
  });

// 3. Layout: what Kiro reads, and where text may go, best first.
const rule = ".kiro/steering/{slug}.md";
const context = ".kiro/steering/context-{slug}.md";
const inSteering = { context, "nested-context": context, rule, "scoped-rule": rule, "on-demand-rule": rule };

export default defineAdapter({
  contract: 1,
  id: "kiro",
  label,
  supports: supportsOf({ agent: agentFields, skill: standardSkillFields, mcp: mcp.fields }),
  // 4. Nothing is known of what Kiro locks for a session, so no cell is filled in.
  boundary: { version: 1, surfaces: {} },
  layout: {
    folder: ".kiro",
    loads: [{ path: "AGENTS.md" }, { path: ".kiro/steering/*.md" }],
    places: [{ ...inSteering, context: "AGENTS.md" }, inSteering],
  },
  render: renderParts(label, [
    steeringFiles,
    agentFiles,
    (rendering) => skillFiles(rendering, standardSkillFields, { folder: ".kiro/skills" }),
    (rendering) => serverClaims(rendering, mcp, { path: ".kiro/settings/mcp.json", format: "json", key: "mcpServers" }),
  ]),
});
