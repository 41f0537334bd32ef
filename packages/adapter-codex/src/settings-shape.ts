import { shapes, type ValueShape } from "@xcaf/adapter-kit";

const { either, flag, keys, map, oneOf, text, texts, whole } = shapes;

/** Keys of `config.toml` at whose wrong value Codex 0.177 exits. */
export const settingsShape: ValueShape = keys({
  "model model_provider review_model model_reasoning_effort profile": text,
  "instructions developer_instructions model_instructions_file compact_prompt": text,
  "model_context_window model_auto_compact_token_limit project_doc_max_bytes tool_output_token_limit": whole(0),
  "project_doc_fallback_filenames project_root_markers notify": texts,
  "hide_agent_reasoning show_raw_agent_reasoning allow_login_shell": flag,
  "features agents tools skills history tui mcp_servers profiles model_providers": map(),
  approval_policy: either(oneOf("untrusted on-failure on-request never"), map()),
  sandbox_mode: oneOf("read-only workspace-write danger-full-access"),
  web_search: oneOf("disabled cached indexed live"),
  model_reasoning_summary: oneOf("auto concise detailed none"),
  model_verbosity: oneOf("low medium high"),
  sandbox_workspace_write: keys({ network_access: flag, writable_roots: texts }),
  shell_environment_policy: keys({ inherit: oneOf("core all none"), set: map(text), exclude: texts }),
});
