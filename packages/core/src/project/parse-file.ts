import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { hasErrors } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { projectProblems } from "../diagnostics/project.js";
import { type Document, locateInBody, locateKey, nestedDocument, parseDocuments } from "../manifest/document.js";
import { readFrontmatter } from "../manifest/frontmatter.js";
import { inferFromPath, overrideIn } from "../manifest/infer.js";
import { type SourceFile, textOf } from "../manifest/source-file.js";
import { isYamlMap, textIn } from "../manifest/untyped.js";
import { validateHeader } from "../manifest/validate.js";
import { isKind, KINDS_WITH_BODY, type Kind, type ResourceKind, schemas } from "../model/kinds.js";
import { shownFile } from "../model/personal.js";
import { KIND_OF_LIST } from "../model/project.js";
import { fileNameOf, folderOf } from "../util/paths.js";

/** A document whose kind is known. */
export interface Definition {
  kind: Kind;
  /** Without `kind` and `version` in its header. */
  document: Document;
  /** The file's path within its layer. */
  path: string;
  /** The name that the file's path implies. */
  impliedName?: string;
  /** Set for a Markdown memory file, which is free text rather than a manifest. */
  memoryTitle?: string;
}

/** A file named `<kind>.<target>.xcaf`, which changes a resource for one target. */
export interface Override {
  kind: ResourceKind;
  target: string;
  document: Document;
  path: string;
}

/** Plain data that depends on the file's path and content alone, so it can be kept and used again. */
export interface ParsedFile {
  path: string;
  definitions: Definition[];
  overrides: Override[];
  diagnostics: Diagnostic[];
  /** If the file has errors: the names that it may have meant to define. */
  brokenNames: string[];
}

const IGNORED_KINDS = ["system", "registry", "config"];
const SUPPORTED_VERSION = /^1(\.0){0,2}$/;
const MEMORY_FILE = /^xcaf\/agents\/([^/]+)\/memory\/(?!MEMORY\.md$)([^/]+)\.md$/;
const MEMORY_SUMMARY_CHARS = 120;

/** The envelope is a header's `kind` and `version`. */
function withoutEnvelope(document: Document): Document {
  const { kind: _kind, version: _version, ...header } = document.header;
  return { ...document, header };
}

function kindOf(document: Document, implied: Kind | undefined, report: Diagnostic[]): Kind | undefined {
  const written = document.header.kind ?? implied;
  const kind = textIn(written) ?? JSON.stringify(written);
  const at = () => locateKey(document, ["kind"]);
  if (written === undefined) return void report.push(manifestProblems.KIND_MISSING(at()));
  // xcaffold keeps its list of projects among the user's global sources.
  if (kind === "registry" && document.file.endsWith("registry.xcaf")) return undefined;
  if (kind === "template" || IGNORED_KINDS.includes(kind)) report.push(manifestProblems.KIND_IGNORED(at(), kind));
  if (IGNORED_KINDS.includes(kind)) return undefined;
  if (!isKind(kind)) return void report.push(manifestProblems.KIND_UNKNOWN(at(), kind, Object.keys(schemas)));
  return kind;
}

function checkEnvelope(document: Document, kind: Kind, report: Diagnostic[]): void {
  const version = textIn(document.header.version);
  if (version === undefined) report.push(manifestProblems.KEY_MISSING(locateKey(document), "version", '"1.0"'));
  else if (!SUPPORTED_VERSION.test(version)) {
    report.push(manifestProblems.VERSION_UNSUPPORTED(locateKey(document, ["version"]), version));
  }
  if (document.body === "" || KINDS_WITH_BODY.includes(kind)) return;
  const at = locateInBody(document, 0);
  report.push(
    kind === "project"
      ? manifestProblems.BODY_NOT_ALLOWED(at)
      : manifestProblems.BODY_IGNORED(at, `The body of a ${kind}`),
  );
}

/** The resources that a `global` manifest holds, each as if it had a file of its own. */
function inlineDefinitions({ document, path }: Definition, report: Diagnostic[]): Definition[] {
  if (!validateHeader(schemas.global, document.header, document, report)) return [];
  const { settings, hooks } = document.header;
  const definitions: Definition[] = [];
  const add = (kind: Kind, inline: Document) => definitions.push({ kind, document: inline, path });
  if (isYamlMap(settings)) add("settings", nestedDocument(document, ["settings"], settings));
  if (isYamlMap(hooks)) {
    // A hooks manifest has under `events` what is here under `hooks`.
    const inline = nestedDocument(document, ["hooks"], { events: hooks });
    add("hooks", { ...inline, position: { ...inline.position, children: { events: inline.position } } });
  }
  for (const [key, kind] of Object.entries({ ...KIND_OF_LIST, templates: "template" as const })) {
    const resources = document.header[key];
    for (const [name, header] of Object.entries(isYamlMap(resources) ? resources : {})) {
      if (isYamlMap(header)) add(kind, nestedDocument(document, [key, name], { ...header, name }));
      else
        report.push(
          manifestProblems.VALUE_INVALID(locateKey(document, [key, name]), name, "must be a map", "Give it keys."),
        );
    }
  }
  return definitions;
}

function memoryDefinition(path: string, file: string, text: string): Definition {
  const [, agent, stem = ""] = MEMORY_FILE.exec(path) ?? [];
  const { header, body: rest } = readFrontmatter(text);
  const title = typeof header?.name === "string" ? header.name : undefined;
  const body = (title ? rest : text).trim();
  const summary = title
    ? header?.description
    : [...(body.split("\n", 1)[0] ?? "")].slice(0, MEMORY_SUMMARY_CHARS).join("");
  const fields = { name: `${agent}/${stem}`, description: String(summary ?? "") };
  const source = { text, headerStart: 0, bodyStart: 0 };
  const document = { file, header: fields, body, varies: text.includes("${"), source, position: { key: 0, value: 0 } };
  return { kind: "memory", path, document, memoryTitle: title ?? stem };
}

export const isMemoryFile = (path: string): boolean => MEMORY_FILE.test(path);

function definitionsIn(path: string, documents: Document[], report: Diagnostic[]): Definition[] {
  const implied = inferFromPath(path);
  const isAlone = documents.length === 1;
  return documents.flatMap((document) => {
    const kind = kindOf(document, implied.kind, report);
    if (!kind) return [];
    checkEnvelope(document, kind, report);
    if (isAlone && implied.kind && implied.kind !== kind) {
      report.push(manifestProblems.PATH_DISAGREES(locateKey(document, ["kind"]), "kind", kind, implied.kind));
    }
    const impliedName = isAlone && kind === implied.kind ? implied.name : undefined;
    const definition = { kind, path, impliedName, document: withoutEnvelope(document) };
    return [definition, ...(kind === "global" ? inlineDefinitions(definition, report) : [])];
  });
}

function guessNames(path: string, text = ""): string[] {
  const written = [...text.matchAll(/^\s?name: *["']?([^"'\n]+)/gm)].map(([, name = ""]) => name.trim());
  return [...written, inferFromPath(path).name ?? fileNameOf(folderOf(path))];
}

/** Parses a manifest or a memory file. `prefix` goes before its path in messages. */
export function parseFile(source: SourceFile, prefix: string): ParsedFile {
  const { path } = source;
  const file = shownFile(prefix, path);
  const diagnostics: Diagnostic[] = [];
  const text = textOf({ ...source, path: file }, diagnostics);
  const override = overrideIn(path);
  let definitions: Definition[] = [];
  let overrides: Override[] = [];
  if (text?.trim() === "") diagnostics.push(projectProblems.FILE_UNUSED({ file }, "It is empty. Delete it."));
  else if (text && isMemoryFile(path)) definitions = [memoryDefinition(path, file, text)];
  else if (text) {
    const documents = parseDocuments(file, text, diagnostics);
    if (override) overrides = documents.map((each) => ({ ...override, path, document: withoutEnvelope(each) }));
    else definitions = definitionsIn(path, documents, diagnostics);
  }
  const brokenNames = hasErrors(diagnostics) ? guessNames(path, text) : [];
  return { path, definitions, overrides, diagnostics, brokenNames };
}
