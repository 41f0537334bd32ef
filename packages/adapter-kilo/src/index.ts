import { defineAdapter, fileOf, renderParts } from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };

const label = "Kilo";

export default defineAdapter({
  contract: 1,
  id: "kilo",
  label,
  supports: {},
  boundary,
  layout: { folder: ".kilo", loads: [{ path: "AGENTS.md" }], places: [{ context: "AGENTS.md", rule: "AGENTS.md" }] },
  render: renderParts(label, [
    ({ input }) =>
      input.placements.map(({ resource, surface, path, body }) => fileOf(resource, surface, path, `${body}\n`)),
  ]),
});
