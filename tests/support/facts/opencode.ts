export default {
  // It needs no approval for work in the project, so nothing is denied for want of one.
  skips: ["denials"],
  calls: {
    write: (filePath) => ({ name: "write", input: { filePath, content: "x" } }),
    // It needs ripgrep on the PATH.
    search: () => ({ name: "grep", input: { pattern: "CANARY", include: "*.txt" } }),
    fetch: (url) => ({ name: "webfetch", input: { url, format: "text" } }),
    mcpTool: (server, tool) => `${server.replace(/[^\w-]/g, "_")}_${tool}`,
  },
  answersAsk: /^--auto$/,
  approvesCalls: /^--auto$/,
  resets: ["/compact"],
  needsTrust: false,
  runsHooksWithoutDialect: false,
  isLikeOpenCode: true,
  // These two come of hooks that have no dialect.
  lacksAtStart: ["guarded", "hooked"],
  homeVariables: { OPENCODE_CONFIG_DIR: {}, XDG_CONFIG_HOME: {} },
};
