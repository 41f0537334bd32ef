import type { BuiltIn } from "@xcaf/workspace";

/** The only place outside an adapter that names a runtime. */
export const builtIns: BuiltIn[] = [
  { id: "claude", load: () => import("@xcaf/adapter-claude") },
  { id: "codex", load: () => import("@xcaf/adapter-codex") },
  { id: "copilot", load: () => import("@xcaf/adapter-copilot") },
  { id: "cursor", load: () => import("@xcaf/adapter-cursor") },
  { id: "gemini", load: () => import("@xcaf/adapter-gemini") },
  { id: "opencode", load: () => import("@xcaf/adapter-opencode") },
  {
    id: "antigravity",
    aliases: ["antigravity2", "antigravity-2", "antigravity-2.0", "agy"],
    load: () => import("@xcaf/adapter-antigravity"),
  },
  { id: "qwen", load: () => import("@xcaf/adapter-qwen") },
  { id: "kilo", load: () => import("@xcaf/adapter-kilo") },
  { id: "pi", load: () => import("@xcaf/adapter-pi") },
  { id: "cline", load: () => import("@xcaf/adapter-cline") },
];

/** Qwen Code sets this in its agent's shell, which is a terminal with nobody at it to answer a question. */
export const AGENT_TERMINAL_VARIABLE = "QWEN_CODE";
