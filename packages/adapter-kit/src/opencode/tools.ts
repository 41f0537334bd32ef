import { type ToolNames, toolNames } from "../render/tools.js";

export const mcpTool = (server: string, tool: string) => `${server.replace(/[^\w-]/g, "_")}_${tool}`;

export const tools: ToolNames = {
  names: toolNames({
    read: "Read",
    edit: "Edit Write MultiEdit NotebookEdit",
    glob: "Glob",
    grep: "Grep",
    bash: "Bash",
    task: "Agent Task",
    skill: "Skill",
    webfetch: "WebFetch",
    websearch: "WebSearch",
    todowrite: "TodoWrite",
    question: "AskUserQuestion",
    lsp: "LSP",
  }),
  mcp: mcpTool,
};
