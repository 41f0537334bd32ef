import type { LeftAlone } from "../adapter/reader.js";
import { compile } from "../build/compile.js";
import { groupBy, sortBy, uniqueBy } from "../collections.js";
import type { SourceFile } from "../manifest/source-file.js";
import { loadProject } from "../project/load.js";
import { fit, withdraw } from "./fit.js";
import { type Item, type LinkedFile, pathsOf, type Source } from "./gather.js";
import { groupItems } from "./group.js";
import { manifestText, type Writing, writeSources } from "./manifests.js";

const MOST_ROUNDS = 12;
export const SECRETS_FILE = "xcaf/project.vars.local";

export interface Secret {
  variable: string;
  value: string;
  /** The runtime's file that it was found in. */
  path: string;
}

/** Returns a `hide` that names a variable for each secret, and lists it in `secrets`. */
export function secretKeeper(secrets: Secret[], taken: string[]): Writing["hide"] {
  return (value, name, item) => {
    const stem = `secret-${item.name}-${name}`
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, "-")
      .replace(/-$/, "");
    let variable = secrets.find((secret) => secret.value === value)?.variable;
    for (let attempt = 1; !variable; attempt++) {
      const next = attempt > 1 ? `${stem}-${attempt}` : stem;
      if (!taken.includes(next) && !secrets.some((secret) => secret.variable === next)) variable = next;
      if (variable) secrets.push({ variable, value, path: item.path });
    }
    return `\${var.${variable}}`;
  };
}

export const secretLines = (secrets: Secret[]): string =>
  secrets.map(({ variable, value }) => `${variable} = ${JSON.stringify(value)}\n`).join("");

export interface ImportRequest {
  sources: Source[];
  items: Item[];
  files: LinkedFile[];
  /** Every target that the project will have. */
  targets: string[];
  /** `<kind> <name>` of what the project already has. A variable's kind is `var`. */
  taken?: string[];
}

export interface Imported {
  /** Manifests and their artifacts. */
  files: SourceFile[];
  resources: { kind: string; name: string; targets: string[]; from: string[]; source: string }[];
  secrets: Secret[];
  /** The items that the sources give back. */
  items: Item[];
  refused: LeftAlone[];
}

/**
 * Turns items into sources that render to what was found. It compiles its own work and corrects it until the two
 * agree, so a reader's slip costs a tidy source and never a meaning.
 */
export function importItems({ sources, items: all, files, targets, taken = [] }: ImportRequest): Imported {
  const found = new Map(files.map((file) => [file.path, file]));
  // A target with nothing to import counts too, since it changes where the others' text goes.
  const adapters = sources.map(({ adapter }) => adapter).filter(({ id }) => targets.includes(id));
  const namesOf = (kind: string) =>
    taken.flatMap((id) => (id.startsWith(`${kind} `) ? [id.slice(kind.length + 1)] : []));
  // An agent may name a skill that the project already has.
  const stubs = namesOf("skill").map((name, index) => ({
    path: `stub${index}.xcaf`,
    content: manifestText({ kind: "skill", version: "1.0", name, except: targets }, ""),
  }));
  const refused: LeftAlone[] = [];
  let items = all;
  for (let round = 1; ; round++) {
    const secrets: Secret[] = [];
    const groups = groupItems(
      items.filter(({ kind }) => kind !== "hooks"),
      taken,
    );
    const written = writeSources(
      groups,
      items.filter(({ kind }) => kind === "hooks"),
      { targets, hide: secretKeeper(secrets, namesOf("var")) },
    );
    const project = loadProject({
      files: [...written, ...stubs, { path: SECRETS_FILE, content: secretLines(secrets) }],
    });
    const build = compile(project, { adapters, targetNames: new Map(targets.map((id) => [id, id])) });
    const errors = build.diagnostics.filter(({ severity }) => severity === "error");
    const manifestsOf = groupBy(
      written.flatMap(({ path, items: owners }) => owners.map((item) => ({ item, path }))),
      ({ item }) => `${all.indexOf(item)}`,
    );
    const sourcesOf = (item: Item) => (manifestsOf.get(`${all.indexOf(item)}`) ?? []).map(({ path }) => path);

    const verdicts =
      build.ledgers.length > 0
        ? items.map((item) => ({ owners: [item], verdict: fit(item, build, sourcesOf(item), found) }))
        : [];
    // A clash of two outputs often goes away once both are pinned, so it counts only when all else has settled.
    if (verdicts.every(({ verdict }) => verdict === true)) {
      for (const error of uniqueBy(errors, ({ file }) => `${file}`)) {
        const file = written.find(({ path }) => path === error.file);
        const owners = file?.items ?? items.filter(({ target }) => !error.target || target === error.target);
        const loose = error.code === "OUTPUT_COLLISION" ? owners.filter(({ pinned }) => !pinned) : [];
        for (const item of loose) item.pinned = true;
        verdicts.push({ owners, verdict: loose.length > 0 ? false : file ? withdraw(file, error) : error.message });
      }
    }
    const unsettled = verdicts.filter(({ verdict }) => verdict !== true);
    if (unsettled.length === 0) {
      const resources = written
        .filter(({ path, items: [first] }) => first && sourcesOf(first)[0] === path)
        .map(({ path, items: owners }) => ({
          kind: owners[0]?.kind ?? "",
          name: groups.find(({ members }) => members === owners)?.name ?? "default",
          targets: [...new Set(owners.map(({ target }) => target))],
          from: [...new Set(owners.map((item) => item.path))],
          source: path,
        }));
      const sourceFiles = written.map(({ path, content, executable }) => ({ path, content, executable }));
      return { files: sortBy(sourceFiles, ({ path }) => path), resources, secrets, items, refused };
    }
    for (const { owners, verdict } of unsettled.filter((each) => each.verdict || round >= MOST_ROUNDS)) {
      const why = verdict || "it does not settle into a form that renders the same";
      refused.push(
        ...owners
          .flatMap((item) => (item.part ? [`${item.path}#${item.part.key.join(".")}`] : pathsOf(item)))
          .map((path) => ({ path, why: `${why}` })),
      );
      items = items.filter((item) => !owners.includes(item));
    }
  }
}
