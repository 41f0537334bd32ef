import { type gather, type ImportItem, isRecord, withoutBlanks } from "@xcaf/core/internal";

type Gathered = ReturnType<typeof gather>;

const setsNothing = ({ kind, part }: ImportItem) =>
  kind === "settings" && isRecord(part?.value) && withoutBlanks({ ...part.value, $schema: undefined }) === undefined;

/**
 * Leaves out settings such as `{"permissions": {"allow": []}}`. xcaf records nothing for them, so each import would
 * add them again. Removing a target can also leave such a file, which must not bring that target back.
 */
export function withoutBlankSettings(gathered: Gathered): Gathered {
  const blank = gathered.items.filter(setsNothing);
  return {
    ...gathered,
    items: gathered.items.filter((item) => !blank.includes(item)),
    leftAlone: [...gathered.leftAlone, ...blank.map(({ path }) => ({ path, why: "it sets nothing" }))],
  };
}
