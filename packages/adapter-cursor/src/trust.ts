import type { Rendering } from "@xcaf/adapter-kit";

export const trustFor = ({ input }: Rendering) =>
  input.scope === "project"
    ? "Cursor runs a project's hooks only in a trusted workspace, and its CLI asks you to approve MCP servers."
    : undefined;
