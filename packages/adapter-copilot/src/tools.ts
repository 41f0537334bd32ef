import { type ToolNames, toolNames } from "@xcaf/adapter-kit";

/** By what they stand for: Copilot's sets of tools, VS Code's tools, and the names that those had before. */
const MEANINGS: Record<string, string> = {
  Read: "read readFile read_file view",
  "Grep Glob": "search codebase searchCodebase semantic_search",
  Grep: "textSearch grep_search grep",
  Glob: "fileSearch file_search listDirectory list_dir glob",
  "Edit Write": "edit editFiles",
  Edit: "replace_string_in_file multi_replace_string_in_file insert_edit_into_file apply_patch",
  Write: "createFile create_file create write",
  NotebookEdit: "editNotebook edit_notebook_file",
  Bash: "execute shell bash runCommands runInTerminal run_in_terminal terminal",
  "WebFetch WebSearch": "web",
  WebFetch: "fetch fetch_webpage web_fetch",
  WebSearch: "websearch web_search",
  Agent: "agent custom-agent runSubagent task",
  TodoWrite: "todo todos manage_todo_list",
  AskUserQuestion: "askQuestions",
  LSP: "usages",
};

const BY_NAME = new Map(
  Object.entries(MEANINGS).flatMap(([ours, theirs]) => theirs.split(" ").map((name) => [name, ours.split(" ")])),
);

/** VS Code's own sets. Any other word before a slash is a server or, with a dot in it, an extension. */
const EDITOR_SETS = /^(read|search|edit|execute|web|agent|vscode|browser|new|runCommands|runTasks|runNotebooks)$|\./;

export const tools: ToolNames = {
  names: toolNames({
    read: "Read NotebookRead",
    search: "Grep Glob LS",
    edit: "Edit Write MultiEdit NotebookEdit",
    execute: "Bash PowerShell",
    agent: "Agent Task",
    web: "WebFetch WebSearch",
    todo: "TodoWrite",
    skill: "Skill",
  }),
  mcp: (server, tool) => `${server}/${tool}`,
  read(name) {
    const [, set, tool = name] = /^(.+)\/([^/]+)$/.exec(name) ?? [];
    if (set && !EDITOR_SETS.test(set)) return [`mcp__${set}${tool === "*" ? "" : `__${tool}`}`];
    return set?.includes(".") ? undefined : BY_NAME.get(tool === "*" && set ? set : tool);
  },
};
