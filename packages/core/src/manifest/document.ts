import { type Diagnostic, type Location, locate } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import type { KeyPath, Origin } from "../model/kinds.js";
import { type Position, positionAt } from "./position.js";
import { splitManifest } from "./split.js";
import { isYamlMap } from "./untyped.js";
import { parseYaml } from "./yaml.js";

/** One header and its body, parsed but not yet expanded or checked. Plain data. */
export interface Document {
  file: string;
  header: Record<string, unknown>;
  body: string;
  /** False when it holds no `${`, and so reads the same for every target. */
  varies: boolean;
  /** The whole file, and where this document's parts are in it. Messages quote it. */
  source: { text: string; headerStart: number; bodyStart: number };
  position: Position;
}

export const locateKey = ({ file, source, position }: Document, path: KeyPath = [], part: "key" | "value" = "value") =>
  locate(file, source.text, source.headerStart + positionAt(position, path)[part]);

export const locateInBody = ({ file, source }: Document, offset: number): Location =>
  locate(file, source.text, source.bodyStart + offset);

export const originOf = (document: Document): Origin => ({
  files: [document.file],
  at: (path) => locateKey(document, path),
  inBody(piece) {
    const offset = document.source.text.indexOf(piece, document.source.bodyStart);
    return offset === -1 ? undefined : locate(document.file, document.source.text, offset);
  },
});

export function parseDocuments(file: string, text: string, report: Diagnostic[]): Document[] {
  const { headers, body } = splitManifest(text);
  const rawBody = body ? text.slice(body.start) : "";
  const bodyStart = text.length - rawBody.trimStart().length;
  const varies = text.includes("${");

  return headers.flatMap(({ start, end }): Document[] => {
    const at = (offset: number) => locate(file, text, start + offset);
    const yaml = parseYaml(text.slice(start, end), at, report);
    if (!yaml) return [];
    const header = yaml.tree ?? {};
    if (!isYamlMap(header)) {
      report.push(manifestProblems.NOT_A_MANIFEST(at(yaml.position.value)));
      return [];
    }
    const source = { text, headerStart: start, bodyStart };
    return [{ file, header, body: rawBody.trim(), varies, source, position: yaml.position }];
  });
}

/** The document that a key of `parent` holds, such as an inline resource. */
export const nestedDocument = (parent: Document, prefix: KeyPath, header: Record<string, unknown>): Document => ({
  ...parent,
  header,
  body: "",
  position: positionAt(parent.position, prefix),
});
