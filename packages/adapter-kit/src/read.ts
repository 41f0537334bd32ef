export type { Draft, GlobalReader, PackForm, Reader } from "@xcaf/core";
export { servers, settings } from "./read/config.js";
export { agentDraft, agents, contextAt, contexts, globsIn, markdownFiles, skills } from "./read/files.js";
export { geminiFamily } from "./read/gemini-family.js";
export { hooks } from "./read/hooks.js";
export { namedBy, namedContexts, pathsIn } from "./read/named.js";
export { commands } from "./read/prompts.js";
export { type Reading, readParts } from "./read/reading.js";
export { readFields } from "./render/fields.js";
