// Rewrites a plugin's hook so that it finds the plugin's files in the pack's copy, from any folder of the project.
import { joinPath } from "../util/paths.js";
import type { PackPlugin } from "./plugin.js";
import { mentionsFolder, namesOf, type PluginFolder, pathOfFolder, replaceFolders, withSlashes } from "./variables.js";

/** The quote that is open at the end of a shell text, if one is. Inside `$(...)`, quoting starts afresh. */
function openQuote(text: string): string | undefined {
  const open: string[] = [];
  for (let index = 0; index < text.length; index++) {
    const [character, innermost] = [text.charAt(index), open.at(-1)];
    if (character === innermost) open.pop();
    else if (innermost === "'") continue;
    else if (character === "\\") index++;
    else if (character === "(" && (innermost !== '"' || text[index - 1] === "$")) open.push(")");
    else if (innermost !== '"' && (character === '"' || character === "'")) open.push(character);
  }
  return open.at(-1) === ")" ? undefined : open.at(-1);
}

/** One word of a command that was written as a list. Its variables still expand. */
const quotedWord = (word: unknown) =>
  /^[\w./:=@-]+$/.test(`${word}`) ? `${word}` : `"${`${word}`.replace(/["`\\]|\$(?!\{\w+\})/g, "\\$&")}"`;

export const commandLineOf = (words: unknown[]): string => words.map(quotedWord).join(" ");

/** Puts the root variable in front of a command that starts with `./`, and of any `./` path that the plugin has. */
function withRootVariable(command: string, { form, files }: PackPlugin): string {
  const [name] = namesOf(form, "root");
  if (!form.hasRelativePaths || !name) return command;
  return command.replace(/(?<![^\s"'=])\.(\/[^\s"';&|)]+)/g, (written, path: string, offset: number) =>
    /^["']?$/.test(command.slice(0, offset)) || files.has(joinPath(path)) ? `\${${name}}${path}` : written,
  );
}

function forShell(command: string, plugin: PackPlugin, folders: PluginFolder[]): string {
  const { form } = plugin;
  const project = (form.hookRoot ?? "$PWD").replace(/^\$(\w+)$/, "$${$1}");
  const pathOf = (folder: PluginFolder) =>
    folder === "project" ? project : `${project}/${pathOfFolder(plugin, folder)}`;
  const rewritten = replaceFolders(command, form, (folder, offset) => {
    const quote = openQuote(command.slice(0, offset));
    return quote === '"' ? pathOf(folder) : `${quote ?? ""}"${pathOf(folder)}"${quote ?? ""}`;
  });
  const variables = folders.flatMap((folder) => namesOf(form, folder).map((name) => `${name}="${pathOf(folder)}"`));
  return [
    ...(variables.length > 0 ? [`export ${variables.join(" ")}`] : []),
    ...(folders.includes("data") ? [`mkdir -p "${pathOf("data")}"`] : []),
    rewritten,
  ].join("; ");
}

function forPowerShell(command: string, plugin: PackPlugin, folders: PluginFolder[]): string {
  const { form } = plugin;
  const project = (form.hookRoot ?? "$PWD").replace(/^\$(?!PWD)(\w+)$/, "$$env:$1");
  const pathOf = (folder: PluginFolder) => `"${project}/${pathOfFolder(plugin, folder)}"`;
  return [
    ...folders.flatMap((folder) => namesOf(form, folder).map((name) => `$env:${name} = ${pathOf(folder)}`)),
    ...(folders.includes("data") ? [`$null = New-Item -Force -ItemType Directory ${pathOf("data")}`] : []),
    replaceFolders(command, form, (folder) =>
      folder === "project" ? undefined : `\${env:${namesOf(form, folder)[0]}}`,
    ),
  ].join("; ");
}

/** A command that names none of the plugin's folders runs none of its files, and gets no variables. */
export function commandInProject(written: string, shell: unknown, plugin: PackPlugin, withData: boolean): string {
  const command = withRootVariable(withSlashes(written), plugin);
  const usesPlugin = mentionsFolder(command, plugin.form, "root") || mentionsFolder(command, plugin.form, "data");
  const folders: PluginFolder[] = withData ? ["root", "data"] : ["root"];
  return (shell === "powershell" ? forPowerShell : forShell)(command, plugin, usesPlugin ? folders : []);
}
