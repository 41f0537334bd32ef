import type { Models } from "../render/models.js";

// OpenCode serves many providers, so a tier has no model until a `model-tier-<name>` variable gives it one.
export const models: Models = { aliases: {}, accepts: /^[^/\s]+\/\S+$/ };
