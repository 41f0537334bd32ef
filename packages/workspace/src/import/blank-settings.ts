import { type gather, type ImportItem, isRecord, withoutBlanks } from "@xcaf/core/internal";

type Gathered = ReturnType<typeof gather>;

const setsNothing = ({ kind, part }: ImportItem) =>
  kind === "settings" && isRecord(part?.value) && withoutBlanks({ ...part.value, $schema: undefined }) === undefined;

/**
 * Leaves out settings such as `{"permissions": {"allow": []}}`. They give no claim by which a later import would know
 * them, and they are what remains of a target that has gone.
 */
export function withoutBlankSettings(gathered: Gathered): Gathered {
  const blank = gathered.items.filter(setsNothing);
  return {
    ...gathered,
    items: gathered.items.filter((item) => !blank.includes(item)),
    leftAlone: [...gathered.leftAlone, ...blank.map(({ path }) => ({ path, why: "it sets nothing" }))],
  };
}
