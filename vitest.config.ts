import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@xcaf\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@xcaf\/([\w-]+)\/(\w+)$/, replacement: `${packages}/$1/src/$2.ts` },
    ],
  },
  test: { include: ["{packages,apps,examples}/*/test/**/*.test.ts"], testTimeout: 120_000 },
});
