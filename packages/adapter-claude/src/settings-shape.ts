// The values at which Claude Code 2.1.358 ignores a whole settings file. It takes any value for a key that is not here,
// or ignores only that key. tests/settings.wire.ts compares this table with the runtime.
import { shapes, type ValueShape } from "@xcaf/adapter-kit";

const { either, flag, keys, list, map, number, oneOf, text, texts, where, whole } = shapes;

const between = (least: number, most: number) =>
  where(`a number from ${least} to ${most}`, (value) => typeof value === "number" && value >= least && value <= most);
const matching = (takes: string, pattern: RegExp) =>
  where(takes, (value) => typeof value === "string" && pattern.test(value));
const filled = matching("text that is not empty", /./s);
const variable = matching("a variable's name", /^[A-Za-z_]\w*$/);
const command = { type: oneOf("command"), command: text };

const permissions = keys({
  // It skips a wrong entry of these by itself.
  "allow ask deny": list(),
  additionalDirectories: texts,
  defaultMode: oneOf("default manual acceptEdits plan auto dontAsk bypassPermissions"),
  "disableBypassPermissionsMode disableAutoMode": oneOf("disable"),
  "blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories": flag,
  "denyInsteadOfPrompting webFetchAllowRulesSkipAsk": flag,
});

const masking = {
  mode: oneOf("deny mask"),
  extract: text,
  onExtractNoMatch: oneOf("warn deny error"),
  decode: oneOf("jwt"),
  "maskClaims injectHosts": texts,
};

const sandbox = keys({
  [`enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands enableWeakerNestedSandbox
    allowNestedUserNamespaces allowNewRepositories enableWeakerNetworkIsolation allowAppleEvents
    allowManagedExcludedCommandsOnly`]: flag,
  excludedCommands: texts,
  ignoreViolations: map(texts),
  ripgrep: keys({ command: text, args: texts }, "command"),
  network: keys({
    "allowedDomains trustGitOverSsh allowUnixSockets": texts,
    deniedDomains: either(text, texts),
    "strictAllowlist allowManagedDomainsOnly allowAllUnixSockets allowLocalBinding": flag,
    "httpProxyPort socksProxyPort": number,
    allowLocalPorts: list(where("a port", (port) => whole(1).accepts(port) && Number(port) <= 65_535)),
    allowMachLookup: list(matching("a name with * only at its end", /^[^*]*\*?$/)),
    tlsTerminate: keys({
      "caCertPath caKeyPath": filled,
      excludeDomains: texts,
      extraCaCertPaths: list(filled),
      onlyWhereNeeded: flag,
    }),
  }),
  filesystem: keys({
    "allowWrite allowRead": texts,
    "denyWrite denyRead": either(text, texts),
    "allowManagedReadPathsOnly disabled": flag,
    deny: either(text, list(either(text, keys({ path: either(text, texts), access: oneOf("write") })))),
  }),
  credentials: keys({
    preset: oneOf("standard none"),
    allowPlaintextInject: flag,
    files: list(keys({ ...masking, path: filled, maskDuplicates: flag }, "path mode")),
    envVars: list(keys({ ...masking, name: variable }, "name mode")),
    awsPairs: list(
      keys({ "accessKeyIdVar secretAccessKeyVar sessionTokenVar": variable }, "accessKeyIdVar secretAccessKeyVar"),
    ),
    sigv4: keys({ "streaming presigned sigv4a": oneOf("deny passthrough") }),
  }),
});

const marketplace = keys(
  { source: oneOf("url github git npm file directory skills-dir hostPattern pathPattern settings") },
  "source",
);

const TEXTS = `$schema advisorModel agent apiKeyHelper attributionProject autoMemoryDirectory awsAuthRefresh
  awsCredentialExport claudeMd customHeadersHelper downloadsMirrorUrl gcpAuthRefresh language minimumVersion model
  otelHeadersHelper outputStyle plansDirectory pluginTrustMessage prUrlTemplate processWrapper proxyAuthHelper
  requiredMaximumVersion requiredMinimumVersion timeFormat timeZone`;

const LISTS = `allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements fallbackModel
  httpHookAllowedEnvVars pluginSuggestionMarketplaces`;

const FLAGS = `agentPushNotifEnabled allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp allowManagedHooksOnly
  allowManagedMcpServersOnly allowManagedPermissionRulesOnly allowNestedModelAccessUnderForceLogin
  alwaysThinkingEnabled autoCompactEnabled autoContinueAtUsageLimit autoDreamEnabled autoMemoryEnabled
  autoScrollEnabled autoUploadSessions axScreenReader bashEditDiffEnabled channelsEnabled disableAgentView
  disableAllHooks disableArtifact disableBundledSkills disableClaudeAiConnectors disableCommandPluginSources
  disableDirectMcpSkills disableMcpEvents disableRemoteControl disableReplyCheck disableSideloadFlags
  disableSkillShellExecution disableWindowsBashCommandSplit disableWorkflows emojiCompletionEnabled
  enableAllProjectMcpServers enableArtifact enableWorkflows enforceAvailableModels fastMode fastModePerSessionOptIn
  fileCheckpointingEnabled forceRemoteSettingsRefresh idleCompaction includeCoAuthoredBy includeGitInstructions
  inputNeededNotifEnabled isolatePeerMachines precomputeCompactionEnabled prefersReducedMotion promptSuggestionEnabled
  remoteControlAtStartup respectGitignore respondToBashCommands showClearContextOnPlanAccept showMessageTimestamps
  showThinkingSummaries showTurnDuration skipAutoPermissionPrompt skipDangerousModePermissionPrompt
  skipWebFetchPreflight spinnerTipsEnabled switchModelsOnFlag syncClaudeAiPlugins syncClaudeAiSkills
  syntaxHighlightingDisabled terminalProgressBarEnabled terminalTitleFromRename todoFeatureEnabled
  useAutoModeDuringPlan verbose voiceEnabled wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled
  wslInheritsWindowsSettings`;

export const settingsShape: ValueShape = keys({
  [TEXTS]: text,
  [LISTS]: texts,
  [FLAGS]: flag,
  permissions,
  sandbox,
  env: map(),
  "cleanupPeriodDays skillListingMaxDescChars": whole(1),
  desktopSessionCleanupPeriodDays: whole(0),
  feedbackSurveyRate: between(0, 1),
  skillListingBudgetFraction: where("a number above 0, up to 1", (part) => between(0, 1).accepts(part) && part !== 0),
  attribution: either(flag, keys({ "commit pr": text, sessionUrl: flag })),
  autoMode: keys({ "allow soft_deny hard_deny environment": texts, classifyAllShell: flag }),
  worktree: keys({ "symlinkDirectories sparsePaths": texts, baseRef: oneOf("fresh head") }),
  statusLine: keys({ ...command, padding: number, hideVimModeIndicator: flag }, "type command"),
  fileSuggestion: keys(command, "type command"),
  spinnerVerbs: keys({ mode: oneOf("append replace"), verbs: texts }, "mode verbs"),
  voice: keys({ "enabled autoSubmit": flag, mode: oneOf("hold tap") }),
  remote: keys({ defaultEnvironmentId: text }),
  modelOverrides: map(text),
  skillOverrides: map(oneOf("on name-only user-invocable-only off")),
  enabledPlugins: map(either(flag, texts)),
  pluginConfigs: map(keys({ options: map(), mcpServers: map(map()) })),
  "strictKnownMarketplaces allowedMarketplaces blockedMarketplaces": list(marketplace),
  allowedChannelPlugins: list(keys({ "marketplace plugin": text }, "marketplace plugin")),
  sshConfigs: list(
    keys({ "id name sshHost sshIdentityFile startDirectory": text, sshPort: whole(0) }, "id name sshHost"),
  ),
  "enabledMcpjsonServers disabledMcpjsonServers forceLoginOrgUUID": either(text, texts),
  disableAutoMode: oneOf("disable"),
  disableDeepLinkRegistration: either(oneOf("disable"), flag),
  "parentSettingsBehavior managedSourcesBehavior": oneOf("first-wins merge"),
  autoUpdatesChannel: oneOf("latest stable rc"),
  daemonColdStart: oneOf("transient ask"),
  defaultShell: oneOf("bash powershell"),
  defaultView: oneOf("chat transcript"),
  feedbackDrafts: oneOf("notify quiet off"),
  tui: oneOf("default fullscreen"),
  workflowSizeGuideline: oneOf("unrestricted small medium large"),
});
