const ownName = (server, tool) => `mcp__${server}__${tool}`.replace(/\W/g, "_");

export default {
  skips: [
    ...["personal-logic", "scopes-logic", "switch-logic", "start-logic", "dispatch-logic"],
    // These spawn subagents. pi.wire.ts tests the same on the main agent.
    ...["scopes", "switch", "start", "subagents"],
    // It needs no approval for any call, so nothing is denied for want of one.
    "denials",
  ],
  calls: {
    write: (path) => ({ name: "write", input: { path, content: "x" } }),
    // It needs ripgrep on the PATH.
    search: () => ({ name: "grep", input: { pattern: "CANARY", glob: "*.txt" } }),
    // By default a server's tools are offered only to scripts.
    mcp: (server, tool) => ({ name: "codemode", input: { code: `return await tools.${ownName(server, tool)}({});` } }),
  },
  toolArgs: ["--tools", "+grep"],
  asksBeforeCalls: false,
  leastFindings: 15,
  hasSubagents: false,
  hasMarkers: false,
  runsHooksWithoutDialect: false,
  loadsNestedContexts: false,
  lacksPlaceholders: ["shell", "file"],
  expandsCommandsHeadless: true,
  homeVariables: { PI_CODING_AGENT_DIR: { ".pi/agent/models.json": "models.json" } },
  lacksInSubfolder: ["denials"],
};
