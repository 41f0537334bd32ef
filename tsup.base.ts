import type { Options } from "tsup";

export const library = {
  entry: ["src/index.ts"],
  format: "esm",
  target: "node20",
  clean: true,
  // tsup sets `baseUrl`, which TypeScript 6 deprecates.
  dts: { compilerOptions: { ignoreDeprecations: "6.0" } },
} satisfies Options;
