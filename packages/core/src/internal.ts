// For the other @xcaf packages, which are released in step with this one. Not public: anything here may change.

export { inScope } from "./adapter/contract.js";
export { adapterFault } from "./adapter/define.js";
export { DECLARED_KEYS, supportOf } from "./adapter/support.js";
export { inventory, type Listed } from "./build/inventory.js";
export { isRelayable } from "./build/ledger.js";
export { isSameContent } from "./build/outputs.js";
export * from "./collections.js";
export { buildProblems } from "./diagnostics/build.js";
export { catalogue, hasErrors, locate, suggest, withoutRepeats } from "./diagnostics/diagnostic.js";
export { manifestProblems } from "./diagnostics/manifest.js";
export { projectProblems } from "./diagnostics/project.js";
export { hiderOf, readerOf } from "./layout/reader.js";
export { isAlwaysOn } from "./layout/texts.js";
export { limits } from "./limits.js";
export { splitCommas } from "./manifest/conform.js";
export { readFrontmatter } from "./manifest/frontmatter.js";
export { isKindFolder } from "./manifest/infer.js";
export { bytesOf } from "./manifest/source-file.js";
export { HOOK_EVENTS } from "./model/hooks.js";
export { describe, type KeyPath, type Kind, type ResourceKind } from "./model/kinds.js";
export { SWITCHING_MODES } from "./model/project.js";
export { TOOL_NAMES } from "./model/settings.js";
export * from "./paths.js";
export { mergeDeep } from "./project/merge.js";
export { resolveBlueprint } from "./selection/blueprint.js";
