export type {
  Adapter,
  Agent,
  ClaimOutput,
  Command,
  Context,
  FileOutput,
  HookEvents,
  HookHandler,
  Hooks,
  Layout,
  McpServer,
  Memory,
  Output,
  Placement,
  Relay,
  RenderInput,
  Resource,
  Rule,
  Settings,
  Skill,
} from "@xcaf/core";
export { claimsOf, defineAdapter } from "@xcaf/core";
export { type Field, type Fields, listOf, mapFields, oneOf, supportsOf, writeFields } from "./fields.js";
export { fileOf, skillFiles } from "./files.js";
export { markdown } from "./frontmatter.js";
export { type HookDialect, type HookGroup, hookGroups, hookScripts } from "./hooks.js";
export { type Transport, transportOf, withEnvSyntax } from "./mcp.js";
export { type Models, modelField, resolveModel } from "./models.js";
export { type Rendering, type Spot, spotOf } from "./notes.js";
export { installRelay, type RelayHook } from "./relay/install.js";
export { canWrite, parseTool, type Tool, translateTools } from "./tools.js";
