import { getOwn } from "@xcaf/core/internal";
import type { Spot } from "./notes.js";

export interface Models {
  /** The tiers `flagship`, `balanced` and `fast`, and any other short names. */
  aliases: Record<string, string>;
  /** The ids that may pass as written. */
  accepts: RegExp;
}

/** The runtime's model for a tier, a `model-tier-<alias>` variable or an id, if it has one. */
export const resolveModel = (model: string, { aliases, accepts }: Models, { input }: Spot): string | undefined =>
  getOwn(input.modelAliases, model) ?? getOwn(aliases, model) ?? (accepts.test(model) ? model : undefined);

export const modelField = (key: string, models: Models) => ({
  key,
  // A tier carries over to other runtimes, where an id does not.
  read: (model: unknown) => Object.keys(models.aliases).find((alias) => models.aliases[alias] === model) ?? model,
  write: (model: string, spot: Spot) => {
    const resolved = resolveModel(model, models, spot);
    // With no model of its own, an agent or command has its session's.
    if (resolved !== undefined || model === "inherit") return resolved;
    const tiers = Object.keys(models.aliases).join(" or ");
    const naming = `the variable model-tier-${model} to the id of one of its models`;
    return spot.drop(
      model,
      tiers ? `Use ${tiers}, or set ${naming}.` : `Its models depend on your provider, so set ${naming}.`,
    );
  },
});
