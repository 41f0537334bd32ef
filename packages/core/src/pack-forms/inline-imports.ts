import { referencesIn } from "../references/scan.js";
import { folderOf, resolvePath } from "../util/paths.js";
import { leaveOut, type PackPlugin, textIn } from "./plugin.js";

/**
 * A text with the plugin's files that it imports by `@path`, since they will not be beside it in a project. An import
 * on a line of its own gives way to the file, and any other file follows the text. Each file comes once.
 */
export function withImports(text: string, path: string, plugin: PackPlugin, seen = new Set([path])): string {
  const following: string[] = [];
  let [result, done] = ["", 0];
  for (const { kind, start, end, path: written } of referencesIn(text, true)) {
    if (kind !== "import") continue;
    const target = resolvePath(folderOf(path), written);
    const isOutside = /^(~?\/|\.\.\/)/.test(written.startsWith("/") ? written : target) || written.startsWith("~/");
    const file = isOutside ? undefined : plugin.files.get(target);
    if (!file && !isOutside) continue;
    if (isOutside) leaveOut(plugin, path, `it imports ${written}, which is outside the pack`);
    const isNew = file && !seen.has(target);
    seen.add(target);
    const imported = isNew ? withImports(textIn(plugin, file)?.trim() ?? "", target, plugin, seen) : "";
    const hasOwnLine = /^\n?$/.test(text.charAt(start - 2)) && /^[ \t]*(\n|$)/.test(text.slice(end));
    if (!hasOwnLine && imported) following.push(imported);
    result += text.slice(done, start - 1) + (hasOwnLine && file ? imported : `\`${written}\``);
    done = end;
  }
  return [result + text.slice(done), ...following].join("\n\n");
}
