export {
  isGuardEvent,
  isToolEvent,
  mentionsRunner,
  RUNNER_DATA,
  RUNNER_SCRIPT,
  type RunnerData,
  type RunnerHook,
  secondsFor,
} from "./format/data.js";
export type { ReplyKind, RunnerEvent, RunnerProtocol, RunnerTool } from "./format/protocol.js";
export { commandInOverlay, runnerCommand } from "./install/commands.js";
export { runnerDataText, runnerScript } from "./install/script.js";
export { matcherTakes, namesInMatcher } from "./match/matcher.js";
