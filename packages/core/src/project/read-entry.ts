import { groupBy, memoize, own } from "../collections.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import type { Document } from "../manifest/document.js";
import { readFrontmatter } from "../manifest/frontmatter.js";
import { textIn } from "../manifest/untyped.js";
import { validateHeader } from "../manifest/validate.js";
import { type Kind, type Manifest, schemas } from "../model/kinds.js";
import { joinPath, pathFault } from "../paths.js";
import { expandDocument, type Scope } from "../variables/expand.js";
import type { Entry, Layer } from "./layer.js";

const DEFAULT_NAMES: Partial<Record<Kind, string>> = { hooks: "default", settings: "default", project: "", global: "" };
const KINDS_WITH_FOLDERS: readonly Kind[] = ["rule", "command", "context", "memory"];

function nameFault(kind: Kind, name: string): string | undefined {
  if (kind === "project" || kind === "global") return undefined;
  if (kind === "blueprint") return /^[a-z0-9-]+$/.test(name) ? undefined : "it may hold only a-z, 0-9 and -";
  if (name === "*") return '"*" stands for all resources of a kind';
  if (name.includes("..")) return 'it contains ".."';
  if (name.includes("/") && !KINDS_WITH_FOLDERS.includes(kind)) return 'it contains "/"';
  return pathFault(name) ?? (joinPath(name) === name ? undefined : 'it has an empty or "." part');
}

/** An entry's name, which is needed before references can be followed. */
export function nameOf(entry: Entry, scope: Omit<Scope, "headers">): string | undefined {
  const { document, kind } = entry;
  const nameOnly = { ...document, header: { name: document.header.name }, body: "" };
  const name = expandDocument(nameOnly, kind, { ...scope, headers: () => new Map() }, [])?.header.name;
  return textIn(name)?.trim() || (entry.impliedName ?? own(DEFAULT_NAMES, kind));
}

export function scopeOf(layers: Layer[], values: Omit<Scope, "headers">): Scope {
  const entries = groupBy(
    layers.flatMap((layer) => layer.entries),
    ({ kind }) => kind,
  );
  const headers = memoize((kind) => {
    const byName = new Map<string, Record<string, unknown>>();
    for (const entry of entries.get(kind) ?? []) {
      const name = nameOf(entry, values) ?? "";
      const earlier = Object.hasOwn(DEFAULT_NAMES, kind) ? byName.get(name) : undefined;
      byName.set(name, { ...earlier, ...entry.document.header, name });
    }
    return byName;
  });
  return { ...values, headers };
}

/** A header left at the top of a pasted body would otherwise reach the model as text. */
export function bodyOf(document: Document, kind: Kind, report: Diagnostic[]): string {
  if (!document.body.startsWith("---") || kind === "context" || kind === "memory") return document.body;
  const { header, body } = readFrontmatter(document.body);
  if (!header || Object.keys(header).length === 0) return document.body;
  report.push(manifestProblems.BODY_IGNORED(document.atBody(0), "This second header"));
  return body.trim();
}

function read(entry: Entry, scope: Scope, report: Diagnostic[]): Manifest | undefined {
  const { kind, impliedName, memoryTitle } = entry;
  const document = memoryTitle
    ? (expandDocument(entry.document, kind, scope, []) ?? entry.document)
    : expandDocument(entry.document, kind, scope, report);
  const fields = document && validateHeader<object>(schemas[kind], document.header, document, report);
  if (!fields) return undefined;

  const name = nameOf(entry, scope);
  const at = () => document.at(["name"]);
  if (name === undefined) return void report.push(manifestProblems.KEY_MISSING(at(), "name", `my-${kind}`));
  const fault = nameFault(kind, name);
  if (fault) return void report.push(manifestProblems.NAME_INVALID(at(), name, fault));
  if (impliedName && impliedName !== name && kind !== "memory") {
    report.push(manifestProblems.PATH_DISAGREES(at(), "name", name, impliedName));
  }
  const owner = kind === "memory" && impliedName?.includes("/") && !name.includes("/") ? impliedName.split("/")[0] : "";
  return {
    ...fields,
    ...(memoryTitle && { title: memoryTitle }),
    kind,
    name: joinPath(owner ?? "", name),
    body: bodyOf(document, kind, report),
    assets: [],
    origin: { files: [document.file], at: document.at },
  } as unknown as Manifest;
}

const sameForAllTargets = new WeakMap<Entry, { manifest: Manifest | undefined; found: Diagnostic[] }>();

/** Expands and validates one entry. Undefined if that fails, with every fault reported. */
export function readEntry(entry: Entry, scope: Scope, report: Diagnostic[]): Manifest | undefined {
  const found: Diagnostic[] = [];
  const result = sameForAllTargets.get(entry) ?? { manifest: read(entry, scope, found), found };
  if (!entry.document.varies) sameForAllTargets.set(entry, result);
  report.push(...result.found);
  return result.manifest;
}
