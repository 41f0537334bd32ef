/** A tool's name that has an odd character ends in its FNV-1a hash. */
function withHash(name) {
  if (/^[\w-]+$/.test(name)) return name;
  const hash = [...name].reduce((sum, char) => Math.imul(sum ^ char.charCodeAt(0), 16777619), 2166136261);
  return `${name.replace(/[^\w-]/g, "_")}_${(hash >>> 0).toString(36).padStart(7, "0")}`;
}

export default {
  skips: [
    ...["personal-logic", "scopes-logic", "switch-logic", "start-logic", "dispatch-logic"],
    // It has no flag that leaves a session only some tools.
    "tool-budget",
  ],
  onRequest: ["packs", "plugin-packs", "verify", "references", "guard-failures"],
  quickStartEnv: { QWEN_CODE_NO_RELAUNCH: "true" },
  calls: {
    write: (file_path) => ({ name: "write_file", input: { file_path, content: "x" } }),
    search: () => ({ name: "grep_search", input: { pattern: "CANARY", glob: "*.txt" } }),
    fetch: (url) => ({ name: "web_fetch", input: { url, prompt: "Read it." } }),
    mcpTool: (server, tool) => withHash(`mcp__${server}__${tool}`),
  },
  answersAsk: /^--approval-mode/,
  asksArgs: ["--approval-mode=default"],
  allowsArgs: ["--allowed-tools=run_shell_command,edit,write_file,read_file,web_fetch,skill,agent,mcp__*"],
  approveServersArgs: ["mcp", "approve", "--all"],
  changesInput: false,
  relaysLateToBuiltIns: true,
  asRelayed: (text) => text.replaceAll("<", "&lt;").replaceAll(">", "&gt;"),
  approvesCalls: /^--approval-mode/,
  canNest: true,
  inBackground: { run_in_background: true },
  needsTrust: false,
  lacksAtStart: ["agent"],
  // `/compress` needs a summary in its own form, so qwen.wire.ts has that.
  resets: ["/clear"],
  lacksPlaceholders: ["first", "second"],
  expandsCommandsHeadless: true,
  expandsBareVariables: true,
  homeVariables: { QWEN_HOME: {} },
  lacksInSubfolder: ["skills", "agents", "denials"],
};
