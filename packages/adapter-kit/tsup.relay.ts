import { defineConfig } from "tsup";

// The kit hands the script out as text. CommonJS starts faster than ESM, and it runs at every spawn.
export default defineConfig({
  entry: { relay: "src/relay/script/main.ts" },
  outDir: "generated",
  outExtension: () => ({ js: ".txt" }),
  format: "cjs",
  target: "node18",
  removeNodeProtocol: false,
  banner: {
    js: "// Written by xcaf; do not edit. Sends the active blueprint's text to agents that started without it.",
  },
});
