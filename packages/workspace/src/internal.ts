// For @xcaf/probe and @xcaf/dispatch, which are released in step with this package. Not public: anything here may change.
export { type Child, type Exit, killTree, startChild } from "./child.js";
export { compileApplied } from "./commands/applied.js";
export { listedTargets, loadAdapter, loadAdapters, namedTargets } from "./commands/targets.js";
export { pathWithin, readDisk } from "./disk.js";
export { hostOf, ifPresent } from "./host.js";
export { diagnosticsOf, Stop, workspaceProblems } from "./problems.js";
export { savedBoundary, savedBoundaryPath, writeOwn } from "./records/boundary.js";
export { recordedOutputs, relayDataPath } from "./records/read.js";
export { checkStarted, type Driver, driverOf } from "./runtime.js";
export { openAnywhere, openWorkspace, type Workspace } from "./sources/open.js";
export { SharedDocument } from "./splice/document.js";
