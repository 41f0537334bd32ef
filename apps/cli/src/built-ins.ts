import type { BuiltIn } from "@xcaf/workspace";

/** The only place outside an adapter that names a runtime. One with no `load` may be named, but is not compiled. */
export const builtIns: BuiltIn[] = [
  { id: "claude", load: () => import("@xcaf/adapter-claude") },
  { id: "codex" },
  { id: "copilot" },
  { id: "cursor" },
  { id: "gemini" },
  { id: "opencode" },
  { id: "antigravity", aliases: ["antigravity2", "antigravity-2", "antigravity-2.0", "agy"] },
];
