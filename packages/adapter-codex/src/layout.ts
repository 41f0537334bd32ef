import type { Layout } from "@xcaf/adapter-kit";

const maxBytes = 32_768;
const skills = { path: "{.agents,.codex}/skills/**/SKILL.md" };
const allIn = (file: string) => ({ context: file, rule: file });

export const layout: Layout = {
  folder: ".codex",
  loads: [
    { path: "AGENTS.override.md", maxBytes },
    { path: "AGENTS.md", unless: ["AGENTS.override.md"], maxBytes },
    { path: "{dir}/AGENTS.md", unless: ["AGENTS.override.md"], maxBytes, fromInside: true },
    skills,
  ],
  // No other runtime reads the override file, so rules can go there without reaching anyone twice.
  places: [allIn("AGENTS.md"), allIn("AGENTS.override.md")],
};

export const globalLayout: Layout = {
  folder: ".codex",
  loads: [{ path: ".codex/AGENTS.md" }, skills],
  places: [allIn(".codex/AGENTS.md")],
};
