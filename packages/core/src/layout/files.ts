import { labelOf, type Placement } from "../adapter/contract.js";
import type { Owned } from "../build/outputs.js";
import { sortBy, unique } from "../collections.js";
import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Arrangement, Fault, Filed } from "./arrange.js";
import { joinTexts, withScope } from "./texts.js";

const bodyOf = ({ text, as }: Filed) => (as === text.surface ? text.resource.body : withScope(text.resource));

/** The default context, the other contexts, then the rules: the same order whichever targets share the file. */
function readingOrder({ text: { resource, key } }: Filed): string {
  const rank = resource.kind === "rule" ? 3 : resource.path ? 2 : resource.default ? 0 : 1;
  return `${rank}${resource.name}\0${key}`;
}

/** The files that hold several texts, which core writes so that targets agree on their bytes. */
export function joinedFiles({ files }: Arrangement): Owned[] {
  return [...files.values()].flatMap(({ path, single, filed }) => {
    const parts = sortBy(filed.values(), readingOrder);
    const text = joinTexts(parts.map(bodyOf));
    if (single || text === "" || !parts[0]) return [];
    const from = parts.map((part) => part.text.resource);
    const targets = unique(parts.flatMap((part) => part.targets));
    return [{ output: { path, content: `${text}\n`, surface: parts[0].as, from }, targets }];
  });
}

/** The files that `target` renders, each with the targets that rely on it. */
export function placementsOf({ files }: Arrangement, target: string): (Placement & { targets: string[] })[] {
  return [...files.values()].flatMap(({ path, single, filed }) =>
    [...filed.values()]
      .filter(({ targets }) => single && targets[0] === target)
      .map((part) => ({
        path,
        surface: part.as,
        resource: part.text.resource,
        body: bodyOf(part),
        targets: part.targets,
      })),
  );
}

export function describeFault({ kind, party, id, sightings }: Fault): Diagnostic {
  const runtime = labelOf(party.adapter);
  const target = party.adapter.id;
  const what = `the ${id}`;
  const paths = sightings.map(({ file }) => file.path);
  const others = unique(sightings.flatMap(({ filed }) => filed.targets)).filter((other) => other !== target);
  const at = (sightings[0]?.filed.text ?? party.texts.find((text) => text.id === id))?.resource.origin.at(["name"]);
  const describers = {
    missing: () => buildProblems.TEXT_NOT_LOADED(at, runtime, what),
    locked: () =>
      buildProblems.NOT_ISOLATED(at, runtime, `it locks ${paths[0]}, where ${others.join(", ")} needs ${what}`),
    leak: () => buildProblems.TEXT_LEAKS(at, runtime, what, paths.join(" and "), others),
    twice: () => buildProblems.TEXT_LOADED_TWICE(at, runtime, what, paths, others),
    unscoped: () =>
      buildProblems.EMULATED(at, `The scope of ${what}`, runtime, `It is always loaded, from ${paths[0]}.`),
  };
  return { ...describers[kind](), target };
}
