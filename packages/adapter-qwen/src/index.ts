import { defineAdapter, fileOf, renderParts } from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };

const label = "Qwen Code";

export default defineAdapter({
  contract: 1,
  id: "qwen",
  label,
  supports: {},
  boundary,
  layout: { folder: ".qwen", loads: [{ path: "AGENTS.md" }], places: [{ context: "AGENTS.md", rule: "AGENTS.md" }] },
  render: renderParts(label, [
    ({ input }) =>
      input.placements.map(({ resource, surface, path, body }) => fileOf(resource, surface, path, `${body}\n`)),
  ]),
});
