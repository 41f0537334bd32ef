import { fileOf, markdown, type Output, type Placement, type RenderInput, type Rendering } from "@xcaf/adapter-kit";

/**
 * Of the rules in all its folders, Cline keeps one for each name, and a file with no `name` is named for itself. No file's
 * name has a slash, so these hide no rule that was written by hand, and the user's hide none of the project's.
 */
const uniqueName = (path: string, { scope }: RenderInput) =>
  `${scope === "global" ? "user" : "project"}/${path.replace(/^.*\/|\.md$/g, "")}`;

/** Cline's CLI sends every rule at once, whatever its `paths`, so core has put a rule's scope in its `body`. */
function contentOf({ resource, path, body }: Placement, input: RenderInput): string {
  const { native } = resource;
  if (!resource["imported-from"]?.cline) return markdown({ name: uniqueName(path, input), ...native }, body);
  // A file that was written for Cline keeps its name, and its scope stays in the header.
  const paths = resource.kind === "rule" ? resource.paths : undefined;
  return markdown({ paths, ...native }, paths ? resource.body : body);
}

export const textFiles = ({ input }: Rendering): Output[] =>
  input.placements.map((placement) =>
    fileOf(placement.resource, placement.surface, placement.path, contentOf(placement, input)),
  );
