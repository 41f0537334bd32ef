export default {
  skips: ["personal-logic", "scopes-logic", "switch-logic", "start-logic", "dispatch-logic"],
  calls: {
    write: (file_path) => ({ name: "write_file", input: { file_path, content: "x" } }),
    search: () => ({ name: "grep_search", input: { pattern: "CANARY", glob: "*.txt" } }),
    fetch: (url) => ({ name: "web_fetch", input: { url, prompt: "Read it." } }),
    mcpTool: (server, tool) => `mcp__${server.replace(/[^\w-]/g, "_")}__${tool}`,
  },
  approvesCalls: /^--approval-mode/,
  canNest: true,
  inBackground: { run_in_background: true },
  needsTrust: false,
  lacksPlaceholders: ["first", "second"],
  expandsCommandsHeadless: true,
  expandsBareVariables: true,
  homeVariables: { QWEN_HOME: { ".qwen/settings.json": "settings.json" } },
};
