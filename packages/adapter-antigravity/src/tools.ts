import { type ToolNames, toolNames } from "@xcaf/adapter-kit";

// A name that it does not know may hang the agent.
export const tools: ToolNames = {
  names: toolNames({
    view_file: "Read",
    list_dir: "Glob LS",
    find_by_name: "Glob",
    grep_search: "Grep",
    write_to_file: "Write",
    replace_file_content: "Edit",
    multi_replace_file_content: "Edit MultiEdit",
    run_command: "Bash",
    search_web: "WebSearch",
    read_url_content: "WebFetch",
    invoke_subagent: "Agent Task",
  }),
};
