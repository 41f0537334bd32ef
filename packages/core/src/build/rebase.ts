import type { Output } from "../adapter/contract.js";
import type { References } from "../references/references.js";
import type { Resource, Selection } from "../selection/types.js";

/** Only contexts and rules have imports, so links are all that changes in the other kinds. */
export const linksIn = (resource: Resource, path: string, references: References) =>
  references.wordingIn(resource, { path, expands: "all", hasExpandingReader: true, hasGreedyReader: false });

/**
 * The selection, with the links of each agent, skill and command starting at the file that `outputs` give it. It is the
 * same object if none has to change.
 */
export function withLinksRebased(selection: Selection, outputs: Output[], references: References): Selection {
  const { agents, skills, commands } = selection;
  if (![agents, skills, commands].some((list) => list.some(references.varies))) return selection;
  // A resource's first file is the one that holds its text.
  const paths = new Map(
    outputs
      .toReversed()
      .filter((output) => "content" in output)
      .flatMap(({ from, path }) => from.map((resource) => [resource, path])),
  );
  function rebased<R extends Resource>(resource: R): R {
    const path = paths.get(resource);
    return path && references.varies(resource)
      ? { ...resource, body: linksIn(resource, path, references).text }
      : resource;
  }
  return { ...selection, agents: agents.map(rebased), skills: skills.map(rebased), commands: commands.map(rebased) };
}
