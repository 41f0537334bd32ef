export default {
  // It runs its hooks itself, with no runner.
  skips: ["guard-failures", "overlay-guards"],
  calls: {
    write: (file_path) => ({ name: "Write", input: { file_path, content: "x" } }),
    search: () => ({ name: "Grep", input: { pattern: "CANARY", output_mode: "content", glob: "*.txt" } }),
    fetch: (url) => ({ name: "WebFetch", input: { url, prompt: "Read it." } }),
    mcpTool: (server, tool) => `mcp__${server.replace(/[^\w-]/g, "_")}__${tool}`,
  },
  toolArgs: ["--allowedTools=Write,Grep,mcp__my-db"],
  approvesCalls: /^--allowedTools/,
  canNest: true,
  inBackground: { run_in_background: true },
  resets: ["/clear", "/compact"],
  homeVariables: { CLAUDE_CONFIG_DIR: {} },
  lacksInSubfolder: ["denials"],
};
