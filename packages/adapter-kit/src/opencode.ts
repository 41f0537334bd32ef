export { openCodeAdapter } from "./opencode/adapter.js";
export type { OpenCodeDifferences, OpenCodeMember } from "./opencode/member.js";
