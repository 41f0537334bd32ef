// An imported entry that a switch removes comes back in xcaf's layout, and without the comments that were inside it.
// So the state keeps a few earlier texts of such a file, and one that says the same as the edited file is used instead.
import type { Claim, SharedFormat } from "@xcaf/core";
import { unique } from "@xcaf/core/internal";
import type { SharedRecord } from "../records/formats.js";
import { SharedDocument } from "../splice/document.js";
import { SyntaxFault } from "../splice/splicer.js";
import type { SharedHistory } from "./shared-history.js";

const MOST_RECENT = 3;

const storedIn = (history: SharedHistory) => history.find(({ earlier }) => earlier)?.earlier ?? [];

export function earlierLayout(
  document: SharedDocument,
  format: SharedFormat,
  history: SharedHistory,
  claims: Pick<Claim, "key" | "entry">[],
): string | undefined {
  const lists = () => claims.flatMap(({ key, entry }) => (entry ? [key] : []));
  return storedIn(history).find((text) => {
    try {
      return document.saysTheSameAs(new SharedDocument(format, text), lists());
    } catch (error) {
      if (error instanceof SyntaxFault) return false;
      throw error;
    }
  });
}

/** The texts to keep once `replaced` has been written over. The oldest always stays, for `clean`. */
export function earlierTexts(
  history: SharedHistory,
  { claims, setAside }: SharedRecord,
  document: SharedDocument,
  replaced: string | undefined,
): string[] | undefined {
  const stored = storedIn(history);
  const isHandMade = () =>
    setAside || claims.some(({ adopted, original }) => adopted || original !== undefined) || document.hasComments();
  if (replaced === undefined || stored.includes(replaced) || !isHandMade())
    return stored.length > 0 ? stored : undefined;
  return unique([replaced, ...stored.slice(0, MOST_RECENT - 1), ...stored.slice(-1)]);
}
