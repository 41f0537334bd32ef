import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { defineConfig } from "tsup";

const license = readFileSync(createRequire(import.meta.url).resolve("ignore/LICENSE-MIT"), "utf8");

// The script is bundled into a text file, which adapters write into a project. It is CommonJS because that starts
// faster than ESM, and it runs at every tool call.
export default defineConfig({
  entry: { runner: "src/script/main.ts" },
  outDir: "generated",
  outExtension: () => ({ js: ".txt" }),
  format: "cjs",
  target: "node18",
  removeNodeProtocol: false,
  noExternal: ["ignore"],
  // Without its comments the bundle names no folder of the machine that built it.
  minifyWhitespace: true,
  esbuildOptions(options) {
    options.lineLimit = 120;
  },
  banner: { js: "// Written by xcaf; do not edit. Runs the hooks and enforces the denials in hooks.json, beside it." },
  footer: { js: `/* Includes the package "ignore":\n\n${license.trim()}\n*/` },
});
