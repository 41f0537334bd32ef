import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { type Document, locateInBody, locateKey, originOf } from "../manifest/document.js";
import { readFrontmatter } from "../manifest/frontmatter.js";
import { textIn } from "../manifest/untyped.js";
import { validateHeader } from "../manifest/validate.js";
import { type Kind, type Manifest, schemas } from "../model/kinds.js";
import { getOwn, groupBy, memoize } from "../util/collections.js";
import { joinPath, pathFault } from "../util/paths.js";
import { type Bindings, expandDocument } from "../variables/expand.js";
import { definitionsOf, type Layer } from "./layer.js";
import type { Definition } from "./parse-file.js";

const DEFAULT_NAMES: Partial<Record<Kind, string>> = { hooks: "default", settings: "default", project: "", global: "" };
const KINDS_WITH_FOLDERS: readonly Kind[] = ["rule", "command", "context", "memory"];

export function nameFault(kind: Kind, name: string): string | undefined {
  if (kind === "project" || kind === "global") return undefined;
  if (kind === "blueprint") return /^[a-z0-9-]+$/.test(name) ? undefined : "it may hold only a-z, 0-9 and -";
  if (name === "*") return '"*" stands for all resources of a kind';
  if (name.includes("..")) return 'it contains ".."';
  if (name.includes("/") && !KINDS_WITH_FOLDERS.includes(kind)) return 'it contains "/"';
  return pathFault(name) ?? (joinPath(name) === name ? undefined : 'it has an empty or "." part');
}

/** A definition's name. It may hold variables but no references, since references look resources up by name. */
export function nameOf(definition: Definition, bindings: Omit<Bindings, "headers">): string | undefined {
  const { document, kind } = definition;
  const expanded = () => {
    const nameOnly = { ...document, header: { name: document.header.name }, body: "" };
    return expandDocument(nameOnly, kind, { ...bindings, headers: () => new Map() }, []);
  };
  const name = (document.varies ? expanded() : document)?.header.name;
  return textIn(name)?.trim() || (definition.impliedName ?? getOwn(DEFAULT_NAMES, kind));
}

export function bindingsOf(layers: Layer[], values: Omit<Bindings, "headers">): Bindings {
  const byKind = groupBy(layers.flatMap(definitionsOf), ({ kind }) => kind);
  const headers = memoize((kind) => {
    const byName = new Map<string, Record<string, unknown>>();
    for (const definition of byKind.get(kind) ?? []) {
      const name = nameOf(definition, values) ?? "";
      const earlier = Object.hasOwn(DEFAULT_NAMES, kind) ? byName.get(name) : undefined;
      byName.set(name, { ...earlier, ...definition.document.header, name });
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
  report.push(manifestProblems.BODY_IGNORED(locateInBody(document, 0), "This second header"));
  return body.trim();
}

function read(definition: Definition, bindings: Bindings, report: Diagnostic[]): Manifest | undefined {
  const { kind, impliedName, memoryTitle } = definition;
  const document = memoryTitle
    ? (expandDocument(definition.document, kind, bindings, []) ?? definition.document)
    : expandDocument(definition.document, kind, bindings, report);
  const fields = document && validateHeader<object>(schemas[kind], document.header, document, report);
  if (!fields) return undefined;

  const name = nameOf(definition, bindings);
  const at = () => locateKey(document, ["name"]);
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
    origin: originOf(document),
  } as unknown as Manifest;
}

/** A cache. A document with no variable or reference gives the same manifest for every target. */
const sameForAllTargets = new WeakMap<Definition, { manifest: Manifest | undefined; found: Diagnostic[] }>();

/** Expands and validates one definition. Undefined if that fails, with every fault reported. */
export function readDefinition(definition: Definition, bindings: Bindings, report: Diagnostic[]): Manifest | undefined {
  const found: Diagnostic[] = [];
  const result = sameForAllTargets.get(definition) ?? { manifest: read(definition, bindings, found), found };
  if (!definition.document.varies) sameForAllTargets.set(definition, result);
  report.push(...result.found);
  return result.manifest;
}
