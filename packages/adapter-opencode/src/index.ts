import type { Load } from "@xcaf/adapter-kit";
import { openCodeAdapter } from "@xcaf/adapter-kit/opencode";
import boundary from "../boundary.json" with { type: "json" };

const skills: Load = { path: "{.opencode,.config/opencode,.claude,.agents}/skills/*/SKILL.md", once: "name" };

export default openCodeAdapter({
  id: "opencode",
  label: "OpenCode",
  bin: "opencode",
  variable: "OPENCODE",
  folder: ".opencode",
  userFolder: "opencode",
  config: {
    schema: "https://opencode.ai/config.json",
    path: "opencode.json",
    personal: ".opencode/opencode.json",
    all: ["opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"],
  },
  loads: [
    { path: ["AGENTS.md", "{dir}/AGENTS.md"] },
    { path: ["CLAUDE.md", "{dir}/CLAUDE.md"], unless: ["AGENTS.md"] },
    skills,
  ],
  userLoads: [{ path: ".claude/CLAUDE.md", unless: ["/.config/opencode/AGENTS.md"] }, skills],
  boundary,
});
