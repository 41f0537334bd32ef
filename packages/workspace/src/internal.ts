// For @xcaf/probe and @xcaf/dispatch, which are released in step with this package. Not public: anything here may change.
export { type Child, type Exit, howItEnded, startChild } from "./child.js";
export type { Compiled } from "./commands/applied.js";
export { compileApplied } from "./commands/applied.js";
export { applyInCheckout } from "./commands/checkout.js";
export { listedTargets, loadAdapter, loadAdapters, namedTargets } from "./commands/targets.js";
export { acquireLock, isRunning } from "./commit/lock.js";
export { hashOf } from "./content.js";
export { pathWithin, readDisk } from "./disk.js";
export { hostOf, ifPresent } from "./host.js";
export { SourceChanges } from "./import/sources.js";
export { diagnosticsOf, Stop, workspaceProblems } from "./problems.js";
export { savedBoundary, savedBoundaryPath, writeOwn } from "./records/boundary.js";
export { readRecord, recordedOutputs, relayDataPath } from "./records/read.js";
export { checkStarted, configReader, type Driver, driverOf, findCommand } from "./runtime.js";
export { openAnywhere, openWorkspace, type Workspace } from "./sources/open.js";
export { findRoot } from "./sources/root.js";
export { SharedDocument } from "./splice/document.js";
