export default {
  calls: {
    write: (path) => ({ name: "create", input: { path, file_text: "x" } }),
    search: () => ({ name: "grep", input: { pattern: "CANARY", output_mode: "content", glob: "*.txt" } }),
    mcpTool: (server, tool) => `${server.replace(/[^\w-]/g, "-")}-${tool}`,
  },
  canNest: true,
  inBackground: { mode: "background" },
  resets: ["/compact"],
  // A project can deny it no command.
  lacksAtStart: ["denied", "ownrule"],
  lacksPlaceholders: ["shell", "file"],
  // It shares its file of servers with Claude Code, so it gets a warning and no escape.
  expandsBareVariables: true,
  homeVariables: { COPILOT_HOME: {} },
};
