import { labelOf, type Placement } from "../adapter/contract.js";
import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Arrangement, LayoutFault, PlacedText } from "../layout/arrange.js";
import { joinTexts, withScope } from "../layout/texts.js";
import { sortBy, unique } from "../util/collections.js";
import type { TargetOutput } from "./outputs.js";

const bodyOf = ({ text, as }: PlacedText) => (as === text.surface ? text.resource.body : withScope(text.resource));

/** The default context, the other contexts, then the rules: the same order whichever targets share the file. */
function readingOrder({ text: { resource, key } }: PlacedText): string {
  const rank = resource.kind === "rule" ? 3 : resource.path ? 2 : resource.default ? 0 : 1;
  return `${rank}${resource.name}\0${key}`;
}

/** The files that hold several texts, which core writes so that targets agree on their bytes. */
export function joinedFiles({ files }: Arrangement): TargetOutput[] {
  return [...files.values()].flatMap(({ path, single, texts }) => {
    const parts = sortBy(texts.values(), readingOrder);
    const text = joinTexts(parts.map(bodyOf));
    if (single || text === "" || !parts[0]) return [];
    const from = parts.map((part) => part.text.resource);
    const targets = unique(parts.flatMap((part) => part.targets));
    return [{ output: { path, content: `${text}\n`, surface: parts[0].as, from }, targets }];
  });
}

/** The files that `target` renders, each with the targets that rely on it. */
export function placementsOf({ files }: Arrangement, target: string): (Placement & { targets: string[] })[] {
  return [...files.values()].flatMap(({ path, single, texts }) =>
    [...texts.values()]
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

export function describeFault({ kind, target: { adapter, texts, unlisted }, id, copies }: LayoutFault): Diagnostic {
  const runtime = labelOf(adapter);
  const target = adapter.id;
  const what = `the ${id}`;
  const paths = copies.map(({ file }) => file.path);
  const others = unique(copies.flatMap(({ placed }) => placed.targets)).filter((other) => other !== target);
  const at = (copies[0]?.placed.text ?? texts.find((text) => text.id === id))?.resource.origin.at(["name"]);
  const describers = {
    missing: () => buildProblems.TEXT_NOT_LOADED(at, runtime, what),
    locked: () =>
      buildProblems.NOT_ISOLATED(at, runtime, `it locks ${paths[0]}, where ${others.join(", ")} needs ${what}`),
    leak: () => buildProblems.TEXT_LEAKS(at, runtime, what, paths.join(" and "), others),
    twice: () => buildProblems.TEXT_LOADED_TWICE(at, runtime, what, paths, others),
    unscoped: () =>
      buildProblems.EMULATED(at, `The scope of ${what}`, runtime, `It is always loaded, from ${paths[0]}.`),
  };
  const found = { ...describers[kind](), target };
  if (!unlisted || kind === "unscoped") return found;
  return {
    ...found,
    remedy: `${found.remedy} Or add ${target} to \`targets\`, so that other targets' files may move for it.`,
  };
}
