import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { defineConfig, type Options } from "tsup";
import { noticesFor } from "./notices.js";

rmSync("dist", { recursive: true, force: true });

// One CommonJS file starts several times faster than the same modules one by one, and a switch runs before every task.
const common = {
  format: "cjs",
  target: "node20",
  removeNodeProtocol: false,
  noExternal: [/.*/],
  // Its `paths` lead to each package's source, from which unused code is easier to drop.
  tsconfig: "../../tsconfig.json",
  minifyWhitespace: true,
  minifySyntax: true,
  esbuildOptions(options) {
    // jsonc-parser's CommonJS entry loads its parts in a way that a bundler cannot follow.
    options.mainFields = ["module", "main"];
    options.legalComments = "none";
    options.supported = { "dynamic-import": !options.entryPoints || "xcaf" in options.entryPoints };
  },
} satisfies Options;

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

const BUNDLES = ["main", "quick"];
const built = new Set<string>();
const inputs: string[] = [];

/** Gives the bundles the form that src/launch.ts expects. They share one hash, since one reads what the other caches. */
function finishBundles(): void {
  const codes = BUNDLES.map((name) => readFileSync(`dist/${name}.cjs`, "utf8").replace(/[\u0080-\uffff]/g, escaped));
  const build = createHash("sha256").update(codes.join()).digest("hex").slice(0, 16);
  for (const [index, name] of BUNDLES.entries()) writeFileSync(`dist/${name}.cjs`, `${codes[index]}\n// ${build}\n`);
  writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesFor(inputs));
}

const bundle = (name: string): Options => ({
  ...common,
  entry: { [name]: `src/${name}.ts` },
  esbuildPlugins: [
    {
      name: "outside",
      setup(build) {
        build.onResolve({ filter: /\/import-module\.js$/ }, () => ({ path: "./import-module.cjs", external: true }));
        // What is loaded on demand, such as an adapter, is never needed for an answer from the cache.
        build.onResolve({ filter: /.*/ }, ({ path, kind }) =>
          name === "quick" && kind === "dynamic-import" ? { path, external: true } : undefined,
        );
        build.onEnd(({ metafile }) => void inputs.push(...Object.keys(metafile?.inputs ?? {})));
      },
    },
  ],
  async onSuccess() {
    if (built.add(name).size === BUNDLES.length) finishBundles();
  },
});

export default defineConfig([
  {
    ...common,
    entry: { xcaf: "src/launch.ts", "import-module": "../../packages/workspace/src/adapters/import-module.ts" },
  },
  ...BUNDLES.map(bundle),
]);
