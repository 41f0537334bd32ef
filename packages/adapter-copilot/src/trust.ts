import type { Rendering } from "@xcaf/adapter-kit";

export const trustFor = ({ input }: Rendering) =>
  input.scope === "project"
    ? "Copilot skips a project's hooks and MCP servers, and says nothing, until you trust the folder."
    : undefined;
