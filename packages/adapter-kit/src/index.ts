export type {
  Adapter,
  Agent,
  Command,
  Context,
  FileOutput,
  HomeVariable,
  HookHandler,
  Layout,
  Load,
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
export { defineAdapter } from "@xcaf/core";
export { expandBraces, isPermission, splitTools } from "@xcaf/core/internal";
export type { RunnerEvent, RunnerProtocol, RunnerTool } from "@xcaf/runner/internal";
export { parse as fromToml, stringify as toml } from "smol-toml";
export { claudeFamily } from "./families/claude.js";
export { geminiFamily } from "./families/gemini.js";
export {
  type Field,
  type Fields,
  listOf,
  mapFields,
  oneOf,
  positive,
  providerKeys,
  readFields,
  supportsOf,
  writeFields,
} from "./render/fields.js";
export { claimsIn, fileOf, globsOf, oneLine, type SharedFile } from "./render/files.js";
export { markdown } from "./render/frontmatter.js";
export { folderAbove } from "./render/hook-commands.js";
export { alternativesOf, mcpPatternsOf } from "./render/hook-matchers.js";
export {
  commandHandlers,
  type HookDialect,
  hookGroups,
  hookScripts,
  hooksOf,
  sameEvents,
  toolMatcher,
  withoutGroups,
} from "./render/hooks.js";
export {
  byTransport,
  camelCaseOauth,
  envNamesIn,
  LEFT_OUT,
  type McpDialect,
  mcpJson,
  type Server,
  serverClaims,
  serverConfig,
} from "./render/mcp.js";
export { type Models, modelField, resolveModel } from "./render/models.js";
export { type Rendering, renderParts, type Spot, spotOf } from "./render/notes.js";
export { oauthField } from "./render/oauth.js";
export { isPathDenial } from "./render/path-denials.js";
export {
  DECISIONS,
  hasIgnoredPath,
  type PermissionRule,
  permissionRules,
  translatePermissions,
} from "./render/permissions.js";
export type { PromptSyntax } from "./render/placeholders.js";
export { commandPrompt } from "./render/prompts.js";
export { installRelay, installRelayPlugin } from "./render/relay.js";
export {
  commandPattern,
  commandPrefix,
  domainOf,
  namesTool,
  pathPattern,
  serverOf,
  skillPattern,
  userLevelFault,
} from "./render/rule-patterns.js";
export { installRunner, leaveOutOtherDialects, type RunnerEntry, runnerClaims } from "./render/runner.js";
export { checkNative, shapes, type ValueShape, type WrongValue, withoutWrongValues } from "./render/shapes.js";
export {
  COMMAND_AS_SKILL,
  commandsAsSkills,
  promptOf,
  SKILLS_BY_NAME,
  type SkillFolder,
  skillFiles,
  standardSkillFields,
} from "./render/skills.js";
export {
  canWrite,
  checkReadonly,
  grantedTools,
  languageNames,
  parseTool,
  READING_TOOLS,
  type Tool,
  type ToolNames,
  toolFields,
  toolNames,
  translateTools,
} from "./render/tools.js";
