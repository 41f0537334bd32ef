import { defineConfig } from "tsup";

// One bundle starts about twice as fast as the same modules one by one, and a switch runs before every task.
export default defineConfig({
  entry: { xcaf: "src/main.ts" },
  format: "esm",
  target: "node20",
  clean: true,
  noExternal: [/.*/],
  removeNodeProtocol: false,
  // Bundled CommonJS modules call `require`.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module";\nconst require = __createRequire(import.meta.url);',
  },
  esbuildOptions(options) {
    // jsonc-parser's CommonJS entry loads its parts in a way that a bundler cannot follow.
    options.mainFields = ["module", "main"];
  },
});
