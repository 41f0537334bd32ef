import type { Location } from "@xcaf/core";
import { splitCommas, unique } from "@xcaf/core/internal";
import { type Document, isSeq } from "yaml";
import { EditRefused } from "./patch.js";
import type { HeaderEditor } from "./sources.js";

export function appendTo(document: Document, key: string, names: string[]): void {
  const written: unknown = document.toJS()?.[key] ?? [];
  const listed = typeof written === "string" ? splitCommas(written) : (written as string[]);
  const list = document.get(key, true);
  if (isSeq(list))
    for (const name of names.filter((each) => !listed.includes(each))) list.add(document.createNode(name));
  else document.set(key, document.createNode(unique([...listed, ...names]), { flow: true }));
}

/** Adds names to a list in each of these resources' headers. One that cannot be edited is passed over. */
export function appendToHeaders(
  edits: { at: Location; key: string; names: string[] }[],
  editHeaderAt: HeaderEditor,
): void {
  for (const { at, key, names } of edits) {
    try {
      editHeaderAt(at, (document) => document.get("kind") !== "global" && appendTo(document, key, names));
    } catch (error) {
      if (!(error instanceof EditRefused)) throw error;
    }
  }
}
