export { type ApplyOptions, type ApplyResult, apply } from "./commands/apply.js";
export { type CleanOptions, clean } from "./commands/clean.js";
export { type EjectOptions, type EjectResult, eject } from "./commands/eject.js";
export { type ExplainOptions, type ExplainResult, explain } from "./commands/explain.js";
export { type ExplainFileOptions, type ExplainFileResult, explainFile } from "./commands/explain-file.js";
export { type ExportOptions, exportPlugin } from "./commands/export.js";
export { type GraphOptions, type GraphResult, graph } from "./commands/graph.js";
export { type ImportOptions, type ImportResult, importProject } from "./commands/import.js";
export { type InitOptions, type InitResult, init } from "./commands/init.js";
export { type ListOptions, type ListResult, list } from "./commands/list.js";
export { type NewAdapterResult, newAdapter } from "./commands/new-adapter.js";
export {
  addPack,
  allowPack,
  installPacks,
  listPacks,
  type PackResult,
  removePack,
  updatePacks,
} from "./commands/pack.js";
export { type RegistryRequest, type RegistryResult, registry } from "./commands/registry.js";
export { type StatusOptions, type StatusResult, status } from "./commands/status.js";
export { type UseOptions, type UseResult, use } from "./commands/use.js";
export { type ValidateResult, validate } from "./commands/validate.js";
export { type WatchOptions, watch } from "./commands/watch.js";
export type { ChangeResult } from "./commit/change.js";
export type { BuiltIn, FileSystem, WorkspaceOptions } from "./disk/host.js";
export type { PackSummary } from "./packs/manage/summary.js";
export { diffOf } from "./plan/diff.js";
export type { Change } from "./plan/types.js";
