// A translation need not read back as its source spells it. These functions tie what was read to that source.
import type { BuiltSharedFile, Resource } from "@xcaf/core";
import type { ResourceVersion } from "@xcaf/core/internal";
import { survivors } from "../text/edits.js";

const wordsOf = (line: string) => line.split(/(\s+)/);

/**
 * `edited`, with each word that it has kept of `read` as `source` spells it. Undefined if the two differ in more than
 * the spelling of words.
 */
function respelled(source: string, read: string, edited: string): string | undefined {
  const [ours, before, after] = [source, read, edited].map(wordsOf) as [string[], string[], string[]];
  if (ours.length !== before.length) return undefined;
  for (const [index, kept] of survivors(before, [...after])) after[kept] = ours[index] ?? "";
  return after.join("");
}

const withBody = ({ item, keys }: ResourceVersion, body: string | undefined): ResourceVersion => ({
  item: { ...item, body },
  keys,
});

const untranslated = ({ item, keys }: ResourceVersion): ResourceVersion =>
  withBody({ item, keys: { ...keys, dialect: undefined } }, item.untranslated);

/** A command's file before and after an edit, with its placeholders as its source has them. */
export function inSourceSyntax(
  resource: Resource,
  before: ResourceVersion,
  after: ResourceVersion,
): [ResourceVersion, ResourceVersion] {
  if (resource.kind !== "command") return [before, after];
  const { body, dialect } = resource;
  const isInRuntimesSyntax = dialect === before.item.target && before.item.untranslated === body;
  const wasLeftAsWritten = dialect === undefined && before.item.untranslated === body && before.item.body !== body;
  if (isInRuntimesSyntax || wasLeftAsWritten) return [untranslated(before), untranslated(after)];
  const edited = respelled(body, before.item.body ?? "", after.item.body ?? "");
  return edited === undefined ? [before, after] : [withBody(before, body), withBody(after, edited)];
}

/** The server behind an entry whose adapter gave it another name. `id` is `mcp <the entry's name>`. */
export function renamedServer(id: string, { claims }: BuiltSharedFile, resources: Resource[]): Resource | undefined {
  const sources = claims.find(({ surface, key }) => surface === "mcp" && id === `mcp ${key.at(-1)}`)?.sources ?? [];
  const letters = (name: string) => name.replace(/[^A-Za-z0-9]/g, "");
  return resources.find(
    ({ kind, name, origin }) =>
      kind === "mcp" && letters(id) === letters(`mcp ${name}`) && origin.files.every((file) => sources.includes(file)),
  );
}
