import type { Scope } from "../adapter/contract.js";
import type { LeftAlone } from "../adapter/reader.js";
import { type Build, compileInDetail } from "../build/compile.js";
import type { SourceFile } from "../manifest/source-file.js";
import { loadProject } from "../project/load.js";
import type { FilesOnDisk } from "../references/checkout.js";
import { groupBy, sortBy, unique, uniqueBy } from "../util/collections.js";
import { SECRETS_FILE, type SecretVariable } from "../variables/secrets.js";
import { type Fit, fitAfterError, fitOf, outputFinder } from "./fit.js";
import { type ImportItem, type LinkedFile, pathsOf, type TargetReader } from "./gather.js";
import { type Group, groupItems } from "./group.js";
import { writeHooks } from "./hooks.js";
import { manifestText, type WrittenSource, writeGroups } from "./manifests.js";
import { type Secret, SecretStore } from "./secret-store.js";

const MOST_ROUNDS = 12;
const UNSETTLED = "it does not settle into a form that renders the same";

export interface ImportRequest {
  sources: TargetReader[];
  items: ImportItem[];
  files: LinkedFile[];
  scope?: Scope;
  /** Every target that the project will have. */
  targets: string[];
  /** Those that it lists as `NAME:own`. */
  ownOnly?: string[];
  /** `<kind> <name>` of what the project already has. A variable's kind is `var`. */
  taken?: string[];
  /** The secrets among those variables. */
  knownSecrets?: SecretVariable[];
}

export interface Imported {
  /** Manifests and their artifacts. */
  files: SourceFile[];
  resources: { kind: string; name: string; targets: string[]; from: string[]; source: string }[];
  secrets: Secret[];
  /** The items that the new sources render as they were found. */
  items: ImportItem[];
  refused: LeftAlone[];
}

/** One attempt at sources for the items. */
interface Attempt {
  groups: Group[];
  written: WrittenSource[];
  /** The paths of each item's source files, its manifest first. */
  pathsByItem: Map<ImportItem, string[]>;
  secrets: Secret[];
}

interface Misfit {
  items: ImportItem[];
  fit: Fit;
}

const takenNames = ({ taken = [] }: ImportRequest, kind: string) =>
  taken.flatMap((id) => (id.startsWith(`${kind} `) ? [id.slice(kind.length + 1)] : []));

function writeAttempt(items: ImportItem[], request: ImportRequest): Attempt {
  const store = new SecretStore(takenNames(request, "var"), request.knownSecrets);
  const groups = groupItems(
    items.filter(({ kind }) => kind !== "hooks"),
    request.taken ?? [],
  );
  const hooks = items.filter(({ kind }) => kind === "hooks");
  const options = { targets: request.targets, ownOnly: request.ownOnly ?? [], secrets: store };
  const write = () => [...writeGroups(groups, options), ...writeHooks(hooks, options)];
  const first = write();
  // A secret that is labelled in one place may stand with no label in another, which came earlier.
  const written = store.secrets.length > 0 ? write() : first;
  const pathsByItem = new Map(items.map((item) => [item, [] as string[]]));
  for (const file of written) for (const item of file.items) pathsByItem.get(item)?.push(file.path);
  return { groups, written, pathsByItem, secrets: store.secrets };
}

/** A text stays as it is in the file that it was imported from, so only the links matter to how the files come out. */
function onlyLinks(files: LinkedFile[]): FilesOnDisk {
  const reals = new Map(files.map(({ path, real = path }) => [path, real]));
  return { kindOf: () => "missing", textOf: () => undefined, realPath: (path) => reals.get(path) ?? path };
}

function compileAttempt({ written, secrets }: Attempt, request: ImportRequest): Build {
  const { sources, scope, targets, ownOnly = [] } = request;
  // A target with nothing to import counts too, since it changes where the others' text goes.
  const adapters = sources.map(({ adapter }) => adapter).filter(({ id }) => targets.includes(id));
  // An agent may name a skill that the project already has.
  const stubs = takenNames(request, "skill").map((name, index) => ({
    path: `stub${index}.xcaf`,
    content: manifestText({ kind: "skill", version: "1.0", name, except: targets }, ""),
  }));
  const files = [
    ...written,
    ...stubs,
    { path: SECRETS_FILE, content: SecretStore.linesFor([...(request.knownSecrets ?? []), ...secrets]) },
  ];
  const options = { adapters, scope, targetNames: new Map(targets.map((id) => [id, id])) };
  const checkout = scope === "global" ? undefined : onlyLinks(request.files);
  return compileInDetail({ ...loadProject({ files }), ownOnly }, options, { checkout }).build;
}

/** The items that do not render as they were found. It is lazy, so that each error sees the adjustments before it. */
function* misfitsIn(
  build: Build,
  { written, pathsByItem }: Attempt,
  found: Map<string, LinkedFile>,
): Generator<Misfit> {
  const outputsOf = outputFinder(build);
  const compared = (build.ledgers.length > 0 ? [...pathsByItem] : [])
    .map(([item, paths]) => ({ items: [item], fit: fitOf(item, outputsOf(item, paths), found) }))
    .filter(({ fit }) => fit.kind !== "fits");
  yield* compared;
  // A clash of two outputs often goes away once both are pinned, so errors count only when all else fits.
  if (compared.length > 0) return;
  const errors = build.diagnostics.filter(({ severity }) => severity === "error");
  const byPath = groupBy(written, ({ path }) => path);
  for (const error of uniqueBy(errors, ({ file }) => `${file}`)) {
    const manifest = byPath.get(error.file ?? "")?.[0];
    const items =
      manifest?.items ?? [...pathsByItem.keys()].filter(({ target }) => !error.target || target === error.target);
    yield { items, fit: fitAfterError(error, items, manifest) };
  }
}

function resourcesOf({ groups, written, pathsByItem }: Attempt): Imported["resources"] {
  const names = new Map<ImportItem[], string>(groups.map(({ members, name }) => [members, name]));
  return written
    .filter(({ path, items: [first] }) => first && pathsByItem.get(first)?.[0] === path)
    .map(({ path, items }) => ({
      kind: items[0]?.kind ?? "",
      name: names.get(items) ?? "default",
      targets: unique(items.map(({ target }) => target)),
      from: unique(items.map((item) => item.path)),
      source: path,
    }));
}

const placesOf = (item: ImportItem) => (item.part ? [`${item.path}#${item.part.key.join(".")}`] : pathsOf(item));

/**
 * Turns items into sources that render to what was found. It compiles its own work and adjusts it until the two agree,
 * so a mistake in a reader can make a source untidy, but cannot change its meaning.
 */
export function importItems(request: ImportRequest): Imported {
  const found = new Map(request.files.map((file) => [file.path, file]));
  const refused: LeftAlone[] = [];
  let { items } = request;
  for (let round = 1; ; round++) {
    const attempt = writeAttempt(items, request);
    const givenUp = new Set<ImportItem>();
    let isSettled = true;
    for (const { items: misfits, fit } of misfitsIn(compileAttempt(attempt, request), attempt, found)) {
      isSettled = false;
      if (fit.kind === "adjust" && round < MOST_ROUNDS) {
        for (const { item, change } of fit.changes) Object.assign(item, change);
        continue;
      }
      const why = fit.kind === "refused" ? fit.why : UNSETTLED;
      refused.push(...misfits.flatMap(placesOf).map((path) => ({ path, why })));
      for (const item of misfits) givenUp.add(item);
    }
    items = items.filter((item) => !givenUp.has(item));
    if (!isSettled) continue;
    const files = attempt.written.map(({ path, content, executable }) => ({ path, content, executable }));
    return {
      files: sortBy(files, ({ path }) => path),
      resources: resourcesOf(attempt),
      secrets: attempt.secrets,
      items,
      refused,
    };
  }
}
