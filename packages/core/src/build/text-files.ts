import { labelOf, type Placement } from "../adapter/contract.js";
import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Arrangement, LayoutFault, PlacedText } from "../layout/arrange.js";
import { joinTexts, withScope } from "../layout/texts.js";
import { isPersonal } from "../model/personal.js";
import { importsOnly } from "../references/reword.js";
import { contextRank } from "../selection/select.js";
import { groupBy, sortBy, unique } from "../util/collections.js";
import type { WordingIn } from "./layout-targets.js";
import type { TargetOutput } from "./outputs.js";

/** How each text reads under a layout: as `whole` gives it, or only its imports where the layout says so. */
export const wordingUnder =
  ({ files }: Arrangement, whole: WordingIn): WordingIn =>
  (resource, path) => {
    const [placed] = files.get(path)?.texts.values() ?? [];
    return placed?.isImportsOnly ? importsOnly(whole(resource, path), resource.body) : whole(resource, path);
  };

/** A text as it reads in a file, led by its scope if the file cannot give it one. */
export function bodyIn(path: string, { text, as }: PlacedText, wordingIn: WordingIn): string {
  const body = wordingIn(text.resource, path).text;
  return as === text.surface ? body : withScope({ ...text.resource, body });
}

/**
 * The default context, the other contexts, then the rules: the same order whichever targets share the file. Personal
 * texts follow all others, so that a runtime which cuts a long file keeps the team's.
 */
function readingOrder({ text: { resource, key } }: PlacedText): string {
  const rank = resource.kind === "rule" ? 5 : resource.path ? 4 : contextRank(resource);
  return `${Number(isPersonal(resource))}${rank}${resource.name}\0${key}`;
}

/** The files that hold several texts, which core writes so that targets agree on their bytes. */
export function joinedFiles({ files }: Arrangement, wordingIn: WordingIn): TargetOutput[] {
  const joined = [...files.values()].filter(({ single }) => !single);
  return joined.flatMap(({ path, names, texts }) => {
    const parts = sortBy(texts.values(), readingOrder);
    const [first] = parts;
    const text = joinTexts(parts.map((part) => bodyIn(path, part, wordingIn)));
    if (text === "" || !first) return [];
    const from = parts.map((part) => part.text.resource);
    const targets = unique(parts.flatMap((part) => part.targets));
    // Each link is an output too, so that a clone which lacks the link still gets the text.
    return Array.from(
      groupBy(targets, (target) => names.get(target) ?? [...names.values()][0] ?? path),
      ([name, writers]) => ({
        output: { path: name, content: `${text}\n`, surface: first.as, from },
        targets: writers,
      }),
    );
  });
}

type SharedPlacement = Placement & { targets: string[] };

/** The files that `target` renders, each with the targets that rely on it. */
export function placementsOf({ files }: Arrangement, target: string, wordingIn: WordingIn): SharedPlacement[] {
  const placements: SharedPlacement[] = [];
  for (const { path, single, texts } of files.values()) {
    for (const part of single ? texts.values() : []) {
      const { as: surface, text, targets } = part;
      if (targets[0] !== target) continue;
      placements.push({ path, surface, resource: text.resource, body: bodyIn(path, part, wordingIn), targets });
    }
  }
  return placements;
}

export function describeFault({ kind, target: { adapter, texts, unlisted }, id, copies }: LayoutFault): Diagnostic {
  const runtime = labelOf(adapter);
  const target = adapter.id;
  const what = `the ${id}`;
  const paths = copies.map(({ file, viaImport }) => (viaImport ? `an import of ${file.path}` : file.path));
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
