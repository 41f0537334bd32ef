/** Every blueprint's contexts and rules for one target, ready for a marker or `xcaf use`. A stored format. */
export interface BlueprintTexts {
  version: 1;
  /** Each text once, however many blueprints have it. */
  texts: { id: string; hash: string; text: string }[];
  /** `texts` are positions in that list. A blueprint with a `fault` is not served. */
  blueprints: { name: string; texts: number[]; fault?: string }[];
}
