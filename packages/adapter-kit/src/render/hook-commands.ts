// The paths in a hook's command.
import type { RenderInput } from "@xcaf/core";
import type { HookDialect } from "./hooks.js";

const NAME = "(?:XCAF|CLAUDE)_PROJECT_DIR";
/** What may follow the name inside braces, such as `:-.` or `:-${PWD}`. */
const FALLBACK = String.raw`:?[-=?](?:[^{}]|\{[^{}]*\})*`;
const PROJECT_DIR = new RegExp(String.raw`\$(?:\{${NAME}(${FALLBACK})?\}|${NAME}\b)`, "g");
// A folder of the same name in the user's home, or in a pack's copy, is not the project's.
const HOOKS_FOLDER = /\.(?<!(?:~|HOME\}?"?|\.xcaf-packs\/\S{1,200})\/\.)(?:xcaf|claude)\/hooks\//g;

const IN_PROJECT = new RegExp(`(?:${PROJECT_DIR.source}("?)/|\\./)?${HOOKS_FOLDER.source}`, "g");

/** Where a block's scripts go, from the output root. */
export const scriptsFolder = ({ folder }: RenderInput, chosen?: string): string => chosen ?? `${folder}/hooks`;

/** A path as plain text in a shell command, after the text `before`. */
function asShellText(path: string, before: string): string {
  const unclosed = before.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"|(['"]).*/gs, "$1").at(-1);
  if (unclosed === "'") return path.replaceAll("'", "'\\''");
  const escaped = path.replace(/["$`\\]/g, "\\$&");
  return unclosed === '"' || /^[\w/.:-]+$/.test(path) ? escaped : `"${escaped}"`;
}

/** At user level, the scripts are in the runtime's own folder, wherever that is. */
function withUserScripts(command: string, scripts: string, { folder, movedFolder }: RenderInput): string {
  return command.replace(IN_PROJECT, (_, _fallback, quote: string | undefined, offset: number) =>
    movedFolder && scripts.startsWith(`${folder}/`)
      ? `${asShellText(movedFolder, command.slice(0, offset))}${quote ?? ""}${scripts.slice(folder.length)}/`
      : `$HOME${quote ?? ""}/${scripts}/`,
  );
}

/** A command with the runtime's own name for the project's folder, and its own folder of scripts. */
export function localize(
  command: string,
  dialect: Pick<HookDialect, "root" | "globalRoot" | "pastesRoot" | "scripts">,
  input: RenderInput,
): string {
  const isGlobal = input.scope === "global";
  const root = (isGlobal && dialect.globalRoot) || dialect.root;
  const variable = /^\$(\w+)$/.exec(root)?.[1];
  const scripts = scriptsFolder(input, dialect.scripts);
  const placed = isGlobal
    ? withUserScripts(command, scripts, input)
    : command.replace(HOOKS_FOLDER, () => `${scripts}/`);
  const isQuoted = (offset: number) => placed.slice(0, offset).split(/(?<!\\)"/).length % 2 === 0;
  return placed.replace(PROJECT_DIR, (written, fallback = "", offset: number) =>
    variable && (written.endsWith("}") || (dialect.pastesRoot && isQuoted(offset)))
      ? `\${${variable}${fallback}}`
      : root,
  );
}

/** A dialect's `root` for a runtime that sets no variable: the nearest folder that has `folder` in it. It needs sh. */
export const folderAbove = (folder: string): string => `$(until [ -d ${folder} ] || [ . -ef / ]; do cd ..; done; pwd)`;
