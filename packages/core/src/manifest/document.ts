import { isRecord } from "../collections.js";
import { type Diagnostic, type Location, locate } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import type { KeyPath } from "../model/kinds.js";
import { splitManifest } from "./split.js";
import { parseYaml } from "./yaml.js";

/** One header and its body, parsed but not yet expanded or checked. */
export interface Document {
  file: string;
  header: Record<string, unknown>;
  body: string;
  /** False when it holds no `${`, and so reads the same for every target. */
  varies: boolean;
  at(path?: KeyPath, part?: "key" | "value"): Location;
  atBody(offset: number): Location;
}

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
    if (!isRecord(header)) {
      report.push(manifestProblems.NOT_A_MANIFEST(at(yaml.offsetOf([], "value"))));
      return [];
    }
    return [
      {
        file,
        header,
        body: rawBody.trim(),
        varies,
        at: (path = [], part = "value") => at(yaml.offsetOf(path, part)),
        atBody: (offset) => locate(file, text, bodyStart + offset),
      },
    ];
  });
}

/** The document that a key of `parent` holds, such as an inline resource. */
export const nestedDocument = (parent: Document, prefix: KeyPath, header: Record<string, unknown>): Document => ({
  ...parent,
  header,
  body: "",
  at: (path = [], part) => parent.at([...prefix, ...path], part),
});
