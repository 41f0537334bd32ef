// For the other @xcaf packages, which are released in step with this one. Not public: anything here may change.
export { hasSubagents } from "./adapter/boundary.js";
export { anyBoundarySchema, boundarySchema } from "./adapter/boundary-schema.js";
export { SURFACES, TEXT_SURFACES } from "./adapter/boundary-terms.js";
export { inScope, labelOf } from "./adapter/contract.js";
export { checkAdapter } from "./adapter/define.js";
export { DECLARED_KEYS, isSupported, resourcesIn } from "./adapter/support.js";
export type { BlueprintText } from "./build/blueprint-texts.js";
export { compileInDetail, compilerFor, type DetailedBuild } from "./build/compile.js";
export { graphOf } from "./build/graph.js";
export { inventory } from "./build/inventory.js";
export { reachOf } from "./build/reach.js";
export { asMeasured, estimateTokens, holdingsUnder } from "./build/subagent.js";
export { hasScopes, locksTexts } from "./build/switching.js";
export type { TargetBuild } from "./build/target-build.js";
export { type Acceptance, acceptancesOf } from "./checks/accept.js";
export { checkBriefValues, inputsIn, secondsIn } from "./checks/briefs.js";
export { checkCharacters } from "./checks/characters.js";
export { isPermission } from "./checks/permissions.js";
export { checkUnselected } from "./checks/unselected.js";
export { buildProblems } from "./diagnostics/build.js";
export {
  catalogue,
  hasErrors,
  isRestriction,
  locate,
  severitiesIn,
  suggest,
  withoutRepeats,
} from "./diagnostics/diagnostic.js";
export { manifestProblems } from "./diagnostics/manifest.js";
export { packProblems } from "./diagnostics/packs.js";
export { personalProblems } from "./diagnostics/personal.js";
export { projectProblems } from "./diagnostics/project.js";
export { referenceProblems } from "./diagnostics/references.js";
export { blueprintAdditions } from "./import/blueprint-lists.js";
export {
  gather,
  globMatcher,
  type ImportItem,
  type LinkedFile,
  pathsOf,
  readerMatcherOf,
  type TargetReader,
  whyNeverImported,
} from "./import/gather.js";
export { type Imported, importItems } from "./import/import.js";
export { readMarkdown } from "./import/lenient.js";
export { escapeTokens, manifestText, safeBody } from "./import/manifests.js";
export { decode, meansTheSame, readConfig, splitTools } from "./import/meaning.js";
export { type Secret, SecretStore } from "./import/secret-store.js";
export { looksSecret } from "./import/secrets.js";
export { valueOfClaims, withoutBlanks } from "./import/values.js";
export { changedKeys, type ResourceVersion, TakenSkills, versionsIn } from "./import/versions.js";
export { hidingFile, loadMatcherOf } from "./layout/loads.js";
export { withScope } from "./layout/texts.js";
export { splitCommas } from "./manifest/conform.js";
export { readFrontmatter } from "./manifest/frontmatter.js";
export { isKindFolder } from "./manifest/infer.js";
export { isSameContent } from "./manifest/source-file.js";
export { splitManifest } from "./manifest/split.js";
export { describe, type KeyPath, type Manifest, type ResourceKind } from "./model/kinds.js";
export { isInPackCopy, PACK_COPIES_FOLDER, packNameOf } from "./model/pack.js";
export { isPersonal, isPersonalFile, PERSONAL_FOLDER } from "./model/personal.js";
export type { PackEntry } from "./model/project.js";
export { KINDS, referenceOf } from "./model/reference.js";
export { TOOL_NAMES } from "./model/settings.js";
export { isXcafPack, type PackReading, readPack } from "./pack-forms/read-pack.js";
export { compilerWithPersonal } from "./personal/compile.js";
export type { PathCheck } from "./personal/routes.js";
export { comparePacks } from "./project/compare-packs.js";
export { describePack } from "./project/describe-pack.js";
export { packOfSource } from "./project/layer.js";
export { mergeDeep } from "./project/merge.js";
export { secretsOf, withSecretsByReference } from "./project/project.js";
export { nameFault } from "./project/read-definition.js";
export { OWN_ONLY } from "./project/targets.js";
export { withPacks } from "./project/with-packs.js";
export { withPersonal } from "./project/with-personal.js";
export type { FilesOnDisk } from "./references/checkout.js";
export { undoChanges } from "./references/reword.js";
export { resolveBlueprint } from "./selection/blueprint.js";
export { teamBlueprintOf, teamOf } from "./selection/personal.js";
export { expandBraces } from "./util/braces.js";
export {
  canonical,
  dependenciesFirst,
  getOwn,
  groupBy,
  isRecord,
  mapValues,
  memoize,
  once,
  oncePer,
  sortBy,
  unique,
  uniqueBy,
  withoutUndefined,
  withSortedKeys,
} from "./util/collections.js";
export { limits } from "./util/limits.js";
export { isExclusion } from "./util/name-patterns.js";
export { fileNameOf, folderOf, foldersOf, isAtOrBelow, joinPath, outputPathFault, pathFault } from "./util/paths.js";
export { SECRETS_FILE, type SecretVariable } from "./variables/secrets.js";
