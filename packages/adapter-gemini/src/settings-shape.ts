import { shapes, type ValueShape } from "@xcaf/adapter-kit";

const { either, flag, keys, map, number, oneOf, text, texts } = shapes;

/** The settings of Gemini CLI 0.72 that a project is likely to have. */
export const settingsShape: ValueShape = keys({
  "output ui ide privacy billing modelConfigs agents advanced experimental extensions admin": map(),
  "hooks mcpServers contextManagement": map(),
  "policyPaths adminPolicyPaths": texts,
  useWriteTodos: flag,
  general: keys({
    "vimMode enableAutoUpdate enableNotifications": flag,
    "checkpointing plan sessionRetention": map(),
    defaultApprovalMode: oneOf("default auto_edit plan"),
  }),
  model: keys({ name: text, "maxSessionTurns compressionThreshold": number, disableLoopDetection: flag }),
  context: keys({
    fileName: either(text, texts),
    "includeDirectories memoryBoundaryMarkers": texts,
    discoveryMaxDirs: number,
    fileFiltering: map(),
  }),
  tools: keys({ "core allowed confirmationRequired exclude sandboxAllowedPaths": texts, shell: map() }),
  mcp: keys({ "allowed excluded": texts }),
  security: keys({ "toolSandboxing disableYoloMode disableAlwaysAllow": flag, "folderTrust auth": map() }),
  "skills hooksConfig": keys({ enabled: flag, disabled: texts }),
});
