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

/** A bundle as src/launch.ts expects it. `unused` matches the modules that it will never load. */
const bundle = (name: string, unused = /^$/): Options => ({
  ...common,
  entry: { [name]: "src/main.ts" },
  esbuildPlugins: [
    {
      name: "outside",
      setup(build) {
        build.onResolve({ filter: /\/import-module\.js$/ }, () => ({ path: "./import-module.cjs", external: true }));
        build.onResolve({ filter: /.*/ }, ({ path, kind }) =>
          kind === "dynamic-import" && unused.test(path) ? { path, external: true } : undefined,
        );
        build.onEnd(({ metafile }) => {
          if (name === "main") inputs.push(...Object.keys(metafile?.inputs ?? {}));
        });
      },
    },
  ],
  async onSuccess() {
    const path = `dist/${name}.cjs`;
    // Without a plain sign of CommonJS, publint takes the text of the adapter template for the bundle's own imports.
    const code = `${readFileSync(path, "utf8").replace(/[\u0080-\uffff]/g, escaped)}\nmodule.exports = {};`;
    writeFileSync(path, `${code}\n// ${createHash("sha256").update(code).digest("hex").slice(0, 16)}\n`);
    if (name === "main") writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesFor(inputs));
  },
});

const inputs: string[] = [];

export default defineConfig([
  {
    ...common,
    entry: { xcaf: "src/launch.ts", "import-module": "../../packages/workspace/src/adapters/import-module.ts" },
  },
  bundle("main"),
  // The readers stay in, since an apply reads packs through them.
  bundle("apply", /^\.\.\/commands\/(?!apply)|^\.\/runtime\.js$/),
]);
