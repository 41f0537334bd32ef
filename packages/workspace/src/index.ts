export { type ApplyOptions, type ApplyResult, apply } from "./commands/apply.js";
export type { ChangeResult } from "./commands/change.js";
export { type CleanOptions, clean } from "./commands/clean.js";
export { type ListOptions, type ListResult, list } from "./commands/list.js";
export { type StatusOptions, type StatusResult, status } from "./commands/status.js";
export { type ValidateResult, validate } from "./commands/validate.js";
export { diffOf } from "./diff.js";
export type { BuiltIn, FileSystem, WorkspaceOptions } from "./host.js";
export type { Change } from "./plan/types.js";
