export type {
  Activity,
  ActivityReader,
  Calls,
  Headless,
  Offered,
  Overlay,
  OverlayRequest,
  RunRequest,
  Runtime,
  Scripted,
  ToolUse,
  TranscriptEntry,
  TranscriptReader,
} from "@xcaf/core";
export { commandFailure, grantsFor, runnerDenialIn, subjectOf } from "./runtime/activity.js";
export { flag, isWithin, leavesFolder, total, withFlags } from "./runtime/launch.js";
export { jsonFile, keysLeftOut, moveFiles } from "./runtime/overlay.js";
export { jsonRpc, overAcp, receiveUntil } from "./runtime/rpc.js";
export { streamJson } from "./runtime/stream-json.js";
export { isTrustedBy } from "./runtime/trusted-folders.js";
