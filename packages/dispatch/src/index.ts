export { type ComposeOptions, type ComposeResult, compose } from "./compose.js";
export { type DispatchOptions, dispatch, type RunsResult, resume, work } from "./dispatch.js";
export { cleanRuns, diffRuns, listRuns, type RunsOptions, stopRuns, waitForRuns } from "./runs/commands.js";
export type { Run, Spawn } from "./runs/format.js";
