import {
  type Agent,
  defineAdapter,
  type Fields,
  fileOf,
  markdown,
  type Rendering,
  renderParts,
  supportsOf,
  writeFields,
} from "@xcaf/adapter-kit";
import { relay, relayOutputs } from "./relay.js";

export const agentFields: Fields<Agent> = { description: "description" };

const markdownFiles = (rendering: Rendering) => [
  ...rendering.input.placements.map(({ resource, surface, path, body }) =>
    fileOf(resource, surface, path, `${body}\n`),
  ),
  ...rendering.input.agents.map((agent) => {
    const content = markdown(writeFields(agentFields, agent, rendering), agent.body);
    return fileOf(agent, "agent", `.acme/agents/${agent.name}.md`, content);
  }),
];

export default defineAdapter({
  contract: 1,
  id: "acme",
  label: "Acme",
  supports: supportsOf({ agent: agentFields }),
  boundary: { version: 1, surfaces: {} },
  layout: { folder: ".acme", loads: [{ path: "ACME.md" }], places: [{ context: "ACME.md", rule: "ACME.md" }] },
  render: renderParts("Acme", [markdownFiles, relayOutputs]),
  relay,
  // These two load only for the commands that need them.
  reader: () => import("./reader.js"),
  runtime: () => import("./runtime.js"),
});
