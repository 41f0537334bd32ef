import type { Tool } from "./tools.js";

const FILE_TOOLS = ["Read", "Edit", "Write", "MultiEdit", "NotebookEdit"];

/** A rule that the runner enforces for a runtime that has none of its own, such as `Read(.env)` under `deny`. */
export const isPathDenial = ({ name }: Tool, decision: string): boolean =>
  decision === "deny" && FILE_TOOLS.includes(name);
