export default {
  // It takes an overlay's hooks only from an extension that the user has linked.
  skips: ["overlay-guards", "tool-budget"],
  quickStartEnv: { GEMINI_CLI_NO_RELAUNCH: "true" },
  calls: {
    write: (file_path) => ({ name: "write_file", input: { file_path, content: "x" } }),
    search: () => ({ name: "grep_search", input: { pattern: "CANARY", include_pattern: "*.txt" } }),
    fetch: (url) => ({ name: "web_fetch", input: { prompt: `Read ${url}` } }),
    mcpTool: (server, tool) => `mcp_${server.replace(/[^\w.-]/g, "_")}_${tool}`,
  },
  // It clears out old files in the background, and its start-up timer complains if the session is ready first.
  notices: /^\[STARTUP\] .*'cleanup_ops'/,
  approvesCalls: /^--approval-mode/,
  getsPersonalTextsWithoutRelay: false,
  lacksPlaceholders: ["first", "second"],
  expandsCommandsHeadless: true,
  homeVariables: { GEMINI_CLI_HOME: { ".gemini/settings.json": ".gemini/settings.json" } },
  // It does not give a command's exit code.
  logLines: ({ start, end }) => [...start, ...end],
  lacksInSubfolder: ["skills", "agents", "denials"],
};
