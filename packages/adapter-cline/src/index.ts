import { defineAdapter, fileOf, renderParts } from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };

const label = "Cline";

export default defineAdapter({
  contract: 1,
  id: "cline",
  label,
  supports: {},
  boundary,
  layout: { folder: ".cline", loads: [{ path: "AGENTS.md" }], places: [{ context: "AGENTS.md", rule: "AGENTS.md" }] },
  render: renderParts(label, [
    ({ input }) =>
      input.placements.map(({ resource, surface, path, body }) => fileOf(resource, surface, path, `${body}\n`)),
  ]),
});
