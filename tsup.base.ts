import type { Options } from "tsup";

/** Type declarations are slow to bundle and only publishing needs them, so they are the separate `types` task. */
export const library = {
  entry: ["src/index.ts"],
  format: "esm",
  target: "node20",
  clean: true,
} satisfies Options;
