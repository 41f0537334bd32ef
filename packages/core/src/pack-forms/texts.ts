// A plugin's agents, commands, rules and context.
import type { PackFolder } from "../adapter/pack-form.js";
import type { Draft } from "../adapter/reader.js";
import { bytesOf } from "../manifest/source-file.js";
import { uniqueBy } from "../util/collections.js";
import { fileNameOf } from "../util/paths.js";
import { withImports } from "./inline-imports.js";
import { filesWithin, isReadme, leaveOut, type PackDraft, type PackPlugin, pathsOfPart, textIn } from "./plugin.js";
import { optionPattern, withFolders } from "./variables.js";

const NOUNS: Partial<Record<Draft["kind"], string>> = { agent: "an agent" };

/** What the reader makes of the plugin's file `origin`, when it finds that text at `path`. */
export function readAs(plugin: PackPlugin, kind: Draft["kind"], origin: string, path: string, text: string) {
  const file = { path, content: bytesOf(withFolders(text, plugin)) };
  const { drafts, leftAlone = [] } = plugin.reader.read([file]);
  const draft = drafts.find((each) => each.kind === kind);
  const lacks = `it lacks the keys that make it ${NOUNS[kind] ?? `a ${kind}`}`;
  if (!draft) return leaveOut(plugin, origin, leftAlone[0]?.why ?? lacks);
  const option = optionPattern(plugin.form).exec(text);
  if (option) leaveOut(plugin, origin, `nobody is asked for ${option[0]}, so that stays as text`);
  return [{ ...draft, origin, file }];
}

function readFolder(plugin: PackPlugin, kind: Draft["kind"], part: PackFolder | undefined): PackDraft[] {
  if (!part) return [];
  const found = pathsOfPart(plugin, part).flatMap((folder) =>
    filesWithin(plugin, folder).flatMap((file) => {
      const extension = part.extensions.find((end) => file.path.endsWith(end));
      if (!extension || isReadme(file.path)) return [];
      const below = file.path === folder ? fileNameOf(folder) : file.path.slice(folder ? folder.length + 1 : 0);
      return [{ file, name: below.slice(0, -extension.length) }];
    }),
  );
  return uniqueBy(found, ({ file }) => file.path).flatMap(({ file, name }) => {
    const text = textIn(plugin, file);
    if (text === undefined) return [];
    const whole = kind === "rule" ? withImports(text, file.path, plugin) : text;
    return readAs(plugin, kind, file.path, `${part.to}/${name}${part.extensions[0]}`, whole);
  });
}

/** Several context files become one context. */
function readContext(plugin: PackPlugin): PackDraft[] {
  const { context: part } = plugin.form;
  const files = part ? pathsOfPart(plugin, part).flatMap((path) => plugin.files.get(path) ?? []) : [];
  const [first] = files;
  if (!part || !first) return [];
  const seen = new Set(files.map(({ path }) => path));
  const texts = files.map((file) => withImports(textIn(plugin, file)?.trim() ?? "", file.path, plugin, seen));
  const drafts = readAs(plugin, "context", first.path, part.to, texts.join("\n\n"));
  return drafts.map((draft) => ({ ...draft, name: plugin.name }));
}

export const readTexts = (plugin: PackPlugin): PackDraft[] => [
  ...readFolder(plugin, "agent", plugin.form.agents),
  ...readFolder(plugin, "command", plugin.form.commands),
  ...readFolder(plugin, "rule", plugin.form.rules),
  ...readContext(plugin),
];
