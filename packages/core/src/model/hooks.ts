import * as z from "zod";
import { count, flag, list, resourceFields, text, textMap } from "./fields.js";

export const HOOK_EVENTS = `
  SessionStart SessionEnd Setup UserPromptSubmit UserPromptExpansion PreToolUse PostToolUse PostToolUseFailure
  PostToolBatch PermissionRequest PermissionDenied SubagentStart SubagentStop Stop StopFailure Interrupt PreCompact
  PostCompact PreModelSwitch PostModelSwitch Notification MessageDisplay TeammateIdle TaskCreated TaskCompleted
  Elicitation ElicitationResult ConfigChange InstructionsLoaded CwdChanged FileChanged DirectoryAdded WorktreeCreate
  WorktreeRemove PreSkillShellCommand BeforeAgent AfterAgent BeforeModel AfterModel BeforeToolSelection PreCompress
  BeforeTool AfterTool`
  .trim()
  .split(/\s+/);

const handler = z.strictObject({
  type: text,
  command: text,
  url: text,
  prompt: text,
  model: text,
  if: text,
  shell: text,
  "status-message": text,
  timeout: count,
  async: flag,
  once: flag,
  headers: textMap,
  "allowed-env-vars": list,
});

const group = z.strictObject({ matcher: text, hooks: z.array(handler).optional() });

export const hookEvents = z.record(z.string(), z.array(group)).optional();

export const hooks = z.strictObject({ ...resourceFields, artifacts: list, dialect: text, events: hookEvents });

export type HookHandler = z.infer<typeof handler>;
/** Where blocks of different dialects have been joined, each group has its own `dialect`, and the block has none. */
export type HookEvents = Record<string, (z.infer<typeof group> & { dialect?: string })[]>;

/** Whether an output is the runner's script, its data or its plugin. */
export const isRunnerFile = (path: string): boolean => /(^|\/)xcaf-runner[./]/.test(path);

/** The runner's script and plugin hold nothing of the project's. */
export const isRunnerCode = (path: string): boolean => isRunnerFile(path) && !path.endsWith(".json");
