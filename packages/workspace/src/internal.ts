// For the other @xcaf packages, which are released in step with this one. Not public: anything here may change.

export { loadAdapter, loadAdapters } from "./build/adapters.js";
export type { CompiledTarget } from "./build/compile-target.js";
export { compileApplied } from "./build/compile-target.js";
export { applyToCopy } from "./commands/apply.js";
export { applyInCheckout } from "./commands/checkout.js";
export { useFrom } from "./commands/use.js";
export { diagnosticsOf, Stop, stopOnErrors, workspaceProblems } from "./diagnostics/problems.js";
export { scopeProblems } from "./diagnostics/scopes.js";
export { configReaderOn } from "./disk/config.js";
export { hashOf } from "./disk/content.js";
export { pathWithin, readDisk } from "./disk/disk.js";
export { hostOf, ifPresent, ifReadable } from "./disk/host.js";
export { acquireLock, isRunning } from "./disk/lock.js";
export { SourceChanges } from "./import/sources.js";
export { withOverlay } from "./overlay/launch.js";
export { type OverlayPlan, planOverlay } from "./overlay/plan.js";
export { writeOverlay } from "./overlay/write.js";
export { savedBoundary, savedBoundaryPath, writeRecordFile } from "./records/boundary.js";
export { readRecord, recordedOutputs } from "./records/read.js";
export { askedTargets } from "./request/targets.js";
export { currentSession, withoutSession } from "./sessions/current.js";
export { chosenIn, readChoice, readSession, readSessions } from "./sessions/records.js";
export { refreshRelay, whyNoScopes } from "./sessions/refresh.js";
export { openAnywhere, openWorkspace, type Workspace } from "./sources/open.js";
export { findRoot } from "./sources/root.js";
export { SharedDocument } from "./splice/document.js";
export { isAboutOneRun } from "./warnings/seen.js";
