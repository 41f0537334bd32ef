import type { JsonObject } from "../format/values.js";

/** What a patch does to one file, as a call of Claude Code's. */
export interface PatchedFile {
  name: "Write" | "Edit";
  input: JsonObject;
  /** The file is not there afterwards. */
  isRemoved?: boolean;
}

const FILE_HEADER = /^\s*\*\*\* (Add|Update|Delete) File:(.*)$/;
const MOVE_HEADER = /^\s*\*\*\* Move to:(.*)$/;

export const isPatch = (value: unknown): value is string =>
  typeof value === "string" && /^\s*\*\*\* Begin Patch/m.test(value);

function callsFor(action: string, path: string, lines: string[]): PatchedFile[] {
  const side = (mark: string) =>
    lines.flatMap((line) => (line.startsWith(mark) || line.startsWith(" ") ? line.slice(1) : [])).join("\n");
  if (action === "Add") return [{ name: "Write", input: { file_path: path, content: `${side("+")}\n` } }];
  const movedTo = lines.flatMap((line) => MOVE_HEADER.exec(line)?.[1]?.trim() ?? []);
  const edit = { file_path: path, old_string: side("-"), new_string: side("+") };
  return [
    { name: "Edit", input: edit, isRemoved: action === "Delete" || movedTo.length > 0 },
    ...movedTo.map((file_path): PatchedFile => ({ name: "Write", input: { file_path, content: side("+") } })),
  ];
}

export function filesOfPatch(patch: string): PatchedFile[] {
  const sections: { action: string; path: string; lines: string[] }[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const [, action, path = ""] = FILE_HEADER.exec(line) ?? [];
    if (action) sections.push({ action, path: path.trim(), lines: [] });
    else sections.at(-1)?.lines.push(line);
  }
  return sections.flatMap(({ action, path, lines }) => callsFor(action, path, lines));
}
