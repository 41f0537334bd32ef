import type { Location } from "@xcaf/core";
import { splitCommas, unique } from "@xcaf/core/internal";
import { type Document, isSeq } from "yaml";
import { EditRefused, editHeader } from "./patch.js";
import type { SourceChanges } from "./sources.js";

export function appendTo(document: Document, key: string, names: string[]): void {
  const written: unknown = document.toJS()?.[key] ?? [];
  const listed = typeof written === "string" ? splitCommas(written) : (written as string[]);
  const list = document.get(key, true);
  if (isSeq(list))
    for (const name of names.filter((each) => !listed.includes(each))) list.add(document.createNode(name));
  else document.set(key, document.createNode(unique([...listed, ...names]), { flow: true }));
}

/** Adds names to a list in each of these resources' headers. One that cannot be edited is passed over. */
export function appendToHeaders(edits: { at: Location; key: string; names: string[] }[], changes: SourceChanges): void {
  // From the end, since an edit moves the lines below it.
  for (const { at, key, names } of edits.toSorted((a, b) => (b.at.line ?? 1) - (a.at.line ?? 1))) {
    try {
      changes.edit(at.file, (text) =>
        editHeader(
          text,
          at.line ?? 1,
          (document) => document.get("kind") !== "global" && appendTo(document, key, names),
        ),
      );
    } catch (error) {
      if (!(error instanceof EditRefused)) throw error;
    }
  }
}
