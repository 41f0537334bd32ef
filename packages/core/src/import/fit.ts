import type { Build } from "../build/compile.js";
import { isSameContent } from "../build/outputs.js";
import { canonical, isRecord, mapValues, own, uniqueBy } from "../collections.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { mergeDeep } from "../project/merge.js";
import type { Item, LinkedFile } from "./gather.js";
import type { Written } from "./manifests.js";
import { comparerFor, meaningOf, residue } from "./meaning.js";

type Values = Record<string, unknown>;

/** `true`: it renders as it was found. `false`: it has been adjusted, so try again. Otherwise, why it cannot. */
export type Fit = boolean | string;

const NO_MATCH = "it cannot be written back with the same meaning";

function absorb(item: Item, rest: Values): Fit {
  if (Object.keys(rest).length === 0) return true;
  const native = mergeDeep(item.native, rest) as Values;
  if (canonical(native) === canonical(item.native)) return NO_MATCH;
  item.native = native;
  return false;
}

function pin(item: Item): Fit {
  if (item.pinned) return NO_MATCH;
  item.pinned = true;
  return false;
}

/** Claims have no way to say these, and a runtime takes them as absent. */
export function withoutBlanks(value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? uniqueBy(value, canonical) : undefined;
  if (!isRecord(value)) return value ?? undefined;
  const entries = Object.entries(mapValues(value, withoutBlanks)).filter(([, inner]) => inner !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** The value that claims add up to. */
export function valueOfClaims(claims: Build["sharedFiles"][number]["claims"]): Values {
  let root: Values = {};
  for (const { key, value, entry } of claims) {
    const earlier = key.reduce<unknown>((inner, step) => own(inner as Values, step), root);
    const leaf = entry ? [...((earlier as unknown[]) ?? []), value] : value;
    root = mergeDeep(
      root,
      key.reduceRight((inner, step) => ({ [step]: inner }), leaf),
    ) as Values;
  }
  return root;
}

function fitPart(item: Item, { key, value }: NonNullable<Item["part"]>, build: Build, sources: string[]): Fit {
  const isMine = (claim: { targets: string[]; sources: string[] }) =>
    claim.targets.includes(item.target) && claim.sources.some((path) => sources.includes(path));
  const files = build.sharedFiles.filter(({ claims }) => claims.some(isMine));
  const claims = files.find(({ path }) => path === item.path)?.claims.filter(isMine) ?? [];
  if (files.length > 0 && claims.length === 0) return pin(item);
  const exact = (_: string, inner: unknown) => inner;
  if (item.kind === "settings")
    return absorb(item, residue((withoutBlanks(value) ?? {}) as Values, valueOfClaims(claims), exact));
  const atKey = claims.filter((claim) => canonical(claim.key) === canonical(key));
  if (item.kind === "mcp") return absorb(item, residue(value as Values, (atKey[0]?.value ?? {}) as Values, exact));
  if (atKey.some((claim) => canonical(claim.value) === canonical(value))) return true;
  if (!item.fields.events) return NO_MATCH;
  item.fields = {};
  return false;
}

/** Compares an item with what its sources render, and moves the difference to `native` or `output`. */
export function fit(item: Item, build: Build, sources: string[], found: Map<string, LinkedFile>): Fit {
  if (item.part) return fitPart(item, item.part, build, sources);
  const mine = build.files.filter(
    (file) => file.targets.includes(item.target) && file.sources.some((path) => sources.includes(path)),
  );
  const at = (path: string) => mine.find((file) => file.path === path);
  if (item.kind === "memory") return (mine.length > 0 && mine.every(({ path }) => found.has(path))) || NO_MATCH;
  const rendered = at(item.path);
  const hasAssets = (item.assets ?? []).every(({ path, content }) => isSameContent(at(path)?.content ?? "\0", content));
  if (!rendered || !hasAssets || mine.length > 1 + (item.assets?.length ?? 0)) return pin(item);
  const [original, ours] = [found.get(item.path)?.content ?? "", rendered.content].map((content) =>
    meaningOf(item.path, content),
  );
  if (!original || !ours) return NO_MATCH;
  const rest = residue(original.header, ours.header, comparerFor(item.path));
  return original.body === ours.body && !(item.kind === "context" && Object.keys(rest).length > 0)
    ? absorb(item, rest)
    : pin(item);
}

/** The keys, from the top, under which a line of a manifest that we wrote lies. */
function keysAbove(text: string, line: number): string[] {
  const lines = text.split("\n").slice(0, line);
  const top = lines.findLastIndex((each) => /^[^\s-]/.test(each));
  const inner = lines.slice(top).findLast((each) => /^ {2}[^\s-]/.test(each));
  return [lines[top], inner].flatMap((each) => /^\s*"?(.*?)"?:( |$)/.exec(each ?? "")?.[1] ?? []);
}

/** Takes a field that the language refuses out of a file's items. It comes back under `native`. */
export function withdraw({ items, content }: Written, { line = 0, message }: Diagnostic): Fit {
  const [key = "", inner] = keysAbove(`${content}`, line);
  const holders = items.filter(
    ({ fields }) => fields[key] !== undefined && (key !== "events" || own(fields[key] as Values, inner ?? "")),
  );
  for (const item of holders) {
    const { [key]: value, ...rest } = item.fields;
    const { [inner ?? ""]: refused, ...others } = isRecord(value) ? value : ({} as Values);
    item.fields = key === "permissions" && refused !== undefined ? { ...rest, [key]: others } : rest;
  }
  return holders.length > 0 ? false : `the language has no place for it (${message})`;
}
