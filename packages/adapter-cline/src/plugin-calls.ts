import { SPAWN_OF } from "./spawns.js";

/**
 * Part of the runner's plugin. One call of Cline's may hold several commands, files or searches, in any of several shapes,
 * and a guard has to see each. `split` returns them one by one, and `join` to put changed ones back together.
 */
export const SPLIT_CALL = `${SPAWN_OF}

const firstOf = (value, keys) => keys.map((key) => value?.[key]).find((inner) => inner != null);
const quoted = (word) => (/^[\\w@%+=:,./-]+$/.test(word) ? word : \`'\${word.replaceAll("'", "'\\\\''")}'\`);

function commandOf(item) {
  const command = firstOf(item, ["command", "cmd"]) ?? item;
  return { command: item.args ? [command, ...item.args].map(quoted).join(" ") : command };
}

const fileOf = (item) =>
  typeof item === "string" ? { path: item } : { ...item, path: firstOf(item, ["path", "file_path", "filePath"]) };

// By tool: the keys that may hold its list, an item as hooks get it, and the way back.
const LISTS = {
  run_commands: { keys: ["commands"], read: commandOf, write: ({ command }) => command },
  read_files: { keys: ["files", "file_paths", "paths"], read: fileOf },
  search_codebase: { keys: ["queries"], read: (pattern) => ({ pattern }), write: ({ pattern }) => pattern },
  fetch_web_content: { keys: ["requests"], read: (request) => request },
};

function split(tool, input) {
  const { name } = tool;
  if (Object.hasOwn(LISTS, name)) {
    const { keys, read, write = (item) => item } = LISTS[name];
    // Given both a list and one item, Cline takes either, so hooks get both.
    const listed = keys.flatMap((key) => input?.[key] ?? []);
    const isItem = listed.length === 0 || firstOf(input, ["command", "cmd", "path", "file_path", "filePath"]);
    const items = [...listed, ...(isItem ? [input].flat() : [])].map(read);
    return { name, items, isList: true, join: (changed) => ({ [keys[0]]: changed.map(write) }) };
  }
  const spawn = spawnOf(tool);
  if (spawn) {
    const items = [{ subagent_type: spawn.agent, prompt: input?.[spawn.key] }];
    return { name: "spawn", items, join: ([{ prompt }]) => ({ ...input, [spawn.key]: prompt }) };
  }
  // Where Cline has had to change an MCP tool's name, it adds a hash.
  if (name.includes("__")) return { name: name.replace(/_[0-9a-f]{8}$/, ""), items: [input], join: ([changed]) => changed };
  const isNewFile = name === "editor" && !input?.old_text && input?.insert_line == null;
  return { name: isNewFile ? "create" : name, items: [input], join: ([changed]) => changed };
}`;
