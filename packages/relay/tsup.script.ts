import { defineConfig } from "tsup";

// The script is bundled into a text file, which adapters write into a project. It is CommonJS because that starts
// faster than ESM, and it runs at every spawn.
export default defineConfig({
  entry: { relay: "src/script/main.ts" },
  outDir: "generated",
  outExtension: () => ({ js: ".txt" }),
  format: "cjs",
  target: "node18",
  removeNodeProtocol: false,
  banner: {
    js: "// Written by xcaf; do not edit. Sends the active blueprint's text to agents that started without it.",
  },
});
