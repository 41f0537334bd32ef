import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";

const licence = readFileSync("node_modules/@noble/hashes/LICENSE", "utf8");

// The script is bundled into a text file, which adapters write into a project. It is CommonJS because that starts
// faster than ESM, and it runs at every spawn.
export default defineConfig({
  entry: { relay: "src/script/main.ts" },
  outDir: "generated",
  outExtension: () => ({ js: ".txt" }),
  format: "cjs",
  target: "node18",
  removeNodeProtocol: false,
  noExternal: [/.*/],
  footer: { js: `/* SHA-256 is from @noble/hashes.\n\n${licence}*/` },
  banner: {
    js: "// Written by xcaf; do not edit. Sends the active blueprint's text to agents that started without it.",
  },
});
