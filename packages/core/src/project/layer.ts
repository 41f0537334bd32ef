import { isRecord, sortBy } from "../collections.js";
import { type Diagnostic, locate } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { projectProblems } from "../diagnostics/project.js";
import { type Document, nestedDocument, parseDocuments } from "../manifest/document.js";
import { readFrontmatter } from "../manifest/frontmatter.js";
import { inferFromPath, overrideIn } from "../manifest/infer.js";
import { type SourceFile, textOf } from "../manifest/source-file.js";
import { textIn } from "../manifest/untyped.js";
import { validateHeader } from "../manifest/validate.js";
import { isKind, KINDS_WITH_BODY, type Kind, type ResourceKind, schemas } from "../model/kinds.js";
import { KIND_OF_LIST } from "../model/project.js";
import { fileNameOf, folderOf } from "../paths.js";

export interface Entry {
  kind: Kind;
  /** Its header has no `kind` or `version` left. */
  document: Document;
  /** The file's path within its layer. */
  path: string;
  impliedName?: string;
  /** Set for a Markdown memory file, which is free text rather than a manifest. */
  memoryTitle?: string;
}

export interface Override {
  kind: ResourceKind;
  target: string;
  document: Document;
  path: string;
}

/** The sources of one folder or file: the project's own, or those of something that it extends. */
export interface Layer {
  /** Goes before each path in messages. */
  prefix: string;
  entries: Entry[];
  overrides: Override[];
  /** Everything that is not a manifest: assets, variables and pass-through files. */
  files: SourceFile[];
  /** Names that unreadable files may define. What refers to them is not reported as dangling. */
  unreadable: Set<string>;
}

const IGNORED_KINDS = ["system", "registry", "config"];
const SUPPORTED_VERSION = /^1(\.0){0,2}$/;
const MEMORY_FILE = /^xcaf\/agents\/([^/]+)\/memory\/(?!MEMORY\.md$)([^/]+)\.md$/;
const MEMORY_SUMMARY_CHARS = 120;

function withoutEnvelope(document: Document): Document {
  const { kind: _kind, version: _version, ...header } = document.header;
  return { ...document, header };
}

function kindOf(document: Document, implied: Kind | undefined, report: Diagnostic[]): Kind | undefined {
  const written = document.header.kind ?? implied;
  const kind = textIn(written) ?? JSON.stringify(written);
  const at = () => document.at(["kind"]);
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
  if (version === undefined) report.push(manifestProblems.KEY_MISSING(document.at(), "version", '"1.0"'));
  else if (!SUPPORTED_VERSION.test(version)) {
    report.push(manifestProblems.VERSION_UNSUPPORTED(document.at(["version"]), version));
  }
  if (document.body === "" || KINDS_WITH_BODY.includes(kind)) return;
  const at = document.atBody(0);
  report.push(
    kind === "project"
      ? manifestProblems.BODY_NOT_ALLOWED(at)
      : manifestProblems.BODY_IGNORED(at, `The body of a ${kind}`),
  );
}

/** The resources that a `global` manifest holds, each as if it had a file of its own. */
function inlineEntries({ document, path }: Entry, report: Diagnostic[]): Entry[] {
  if (!validateHeader(schemas.global, document.header, document, report)) return [];
  const { settings, hooks } = document.header;
  const entries: Entry[] = [];
  const add = (kind: Kind, inline: Document) => entries.push({ kind, document: inline, path });
  if (isRecord(settings)) add("settings", nestedDocument(document, ["settings"], settings));
  if (isRecord(hooks)) {
    const at: Document["at"] = (keys = [], part) => document.at(["hooks", ...keys.slice(1)], part);
    add("hooks", { ...document, header: { events: hooks }, body: "", at });
  }
  for (const [key, kind] of Object.entries({ ...KIND_OF_LIST, templates: "template" as const })) {
    const resources = document.header[key];
    for (const [name, header] of Object.entries(isRecord(resources) ? resources : {})) {
      if (isRecord(header)) add(kind, nestedDocument(document, [key, name], { ...header, name }));
      else
        report.push(manifestProblems.VALUE_INVALID(document.at([key, name]), name, "must be a map", "Give it keys."));
    }
  }
  return entries;
}

function memoryEntry(path: string, file: string, text: string): Entry {
  const [, agent, stem = ""] = MEMORY_FILE.exec(path) ?? [];
  const { header, body: rest } = readFrontmatter(text);
  const title = typeof header?.name === "string" ? header.name : undefined;
  const body = (title ? rest : text).trim();
  const summary = title
    ? header?.description
    : [...(body.split("\n", 1)[0] ?? "")].slice(0, MEMORY_SUMMARY_CHARS).join("");
  const at = () => locate(file, text, 0);
  const fields = { name: `${agent}/${stem}`, description: String(summary ?? "") };
  const document = { file, header: fields, body, varies: text.includes("${"), at, atBody: at };
  return { kind: "memory", path, document, memoryTitle: title ?? stem };
}

/** A skill may ship .xcaf files as examples, and a pass-through file may have any name. */
function isManifest(path: string, paths: Set<string>): boolean {
  if (!path.endsWith(".xcaf") || /^xcaf\/(provider|extras)\//.test(path)) return false;
  if (path.startsWith("xcaf/") && folderOf(path).includes("/.")) return false;
  const [, folder, kind, name] = /^(xcaf\/(skill|workflow)s\/([^/]+))\/[^/]+\//.exec(path) ?? [];
  return (
    !folder || ![`${folder}/${kind}.xcaf`, `${folder}/${name}.xcaf`, `${folder}.xcaf`].some((own) => paths.has(own))
  );
}

function addManifest(layer: Layer, path: string, text: string, report: Diagnostic[]): void {
  const documents = parseDocuments(layer.prefix + path, text, report);
  const override = overrideIn(path);
  if (override) {
    layer.overrides.push(...documents.map((document) => ({ ...override, path, document: withoutEnvelope(document) })));
    return;
  }
  const implied = inferFromPath(path);
  const isAlone = documents.length === 1;
  for (const document of documents) {
    const kind = kindOf(document, implied.kind, report);
    if (!kind) continue;
    checkEnvelope(document, kind, report);
    if (isAlone && implied.kind && implied.kind !== kind) {
      report.push(manifestProblems.PATH_DISAGREES(document.at(["kind"]), "kind", kind, implied.kind));
    }
    const impliedName = isAlone && kind === implied.kind ? implied.name : undefined;
    const entry = { kind, path, impliedName, document: withoutEnvelope(document) };
    layer.entries.push(entry, ...(kind === "global" ? inlineEntries(entry, report) : []));
  }
}

export function parseLayer(files: SourceFile[], prefix: string, report: Diagnostic[]): Layer {
  const layer: Layer = { prefix, entries: [], overrides: [], files: [], unreadable: new Set() };
  const paths = new Set(files.map(({ path }) => path));
  // Depth first in name order: a folder's files come before those of a sibling whose name extends it.
  for (const file of sortBy(files, ({ path }) => path.replaceAll("/", "\0"))) {
    const { path } = file;
    const isMemory = MEMORY_FILE.test(path);
    if (!isMemory && !isManifest(path, paths)) {
      layer.files.push(file);
      continue;
    }
    const found: Diagnostic[] = [];
    const text = textOf({ ...file, path: prefix + path }, found);
    if (text?.trim() === "")
      found.push(projectProblems.FILE_UNUSED({ file: prefix + path }, "It is empty. Delete it."));
    else if (text && isMemory) layer.entries.push(memoryEntry(path, prefix + path, text));
    else if (text) addManifest(layer, path, text, found);
    if (found.some(({ severity }) => severity === "error")) {
      const written = [...(text ?? "").matchAll(/^\s?name: *["']?([^"'\n]+)/gm)].map(([, name = ""]) => name.trim());
      for (const name of [...written, inferFromPath(path).name ?? fileNameOf(folderOf(path))])
        layer.unreadable.add(name);
    }
    report.push(...found);
  }
  return layer;
}
