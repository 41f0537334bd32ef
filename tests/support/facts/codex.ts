const additions = (paths) => paths.map((path) => `*** Add File: ${path}\n+x\n`).join("");

/** A patch through the shell, which every model is offered. */
export const patchCall = (...paths) => ({
  name: "exec_command",
  input: { cmd: `apply_patch <<'END'\n*** Begin Patch\n${additions(paths)}*** End Patch\nEND`, login: false },
});

export default {
  skips: ["tool-budget"],
  calls: { write: patchCall, mcpTool: (_server, tool) => tool },
  // It lists MCP tools only for a model that it does not know.
  toolArgs: ["--model=scripted"],
  canNest: true,
  resets: ["/compact"],
  loadsNestedContexts: false,
  lacksAtStart: ["skill"],
  lacksPlaceholders: ["all", "first", "second", "shell", "file"],
  commandPrefix: "$",
  homeVariables: { CODEX_HOME: { ".codex/config.toml": "config.toml" } },
  // Only stderr tells of a call that a hook blocks.
  logLines: ({ start, failure, denial, answer }) => [...start, failure, answer, ...denial("Edit")],
};
