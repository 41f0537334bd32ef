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
  // `test:runtimes` sets this. Its tests run one at a time, since load would pass for a watcher's delay.
  test: process.env.XCAF_RUNTIMES_READY
    ? { include: ["apps/cli/test/runtimes/*.wire.ts"], testTimeout: 300_000, fileParallelism: false }
    : { include: ["{packages,apps,examples}/*/test/**/*.test.ts"], testTimeout: 120_000, maxWorkers: "100%" },
});
