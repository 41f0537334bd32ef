import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defaultExclude, defineConfig } from "vitest/config";
import { UNIT_TIMEOUT_MS, WIRE_TIMEOUT_MS } from "./tests/support/timeouts.js";

const packages = fileURLToPath(new URL("packages", import.meta.url));

/** These need sh, git, symbolic links or process groups. */
const POSIX_ONLY = [
  "packages/probe/**",
  "packages/dispatch/test/{activity,flow,merge}.test.ts",
  "**/plugin-scripts.test.ts",
  "**/pack-{pins,commands,refusals,checkouts,corpus}.test.ts",
  "**/{links,hooks,placeholder,stored,runs,scopes,spawn-record}.test.ts",
  "**/{added-targets,bases,references,eject,histories,imported,machine,other-writers,secrets,source-commit,three-way}.test.ts",
  "**/{gitignore,global,global-import}.test.ts",
  "**/personal{,-invariant}.test.ts",
];

function suiteOf(mode: string) {
  // `test:runtimes` sets this. The probes run after the other tests, since load would pass for a watcher's delay. Two
  // run at once, which is one for each core of a small machine.
  if (process.env.XCAF_RUNTIMES_READY) {
    const group = (groupOrder: number, files: string) => ({
      extends: true,
      test: { name: `${groupOrder}`, include: [`{packages/*/test,tests}/${files}.wire.ts`], sequence: { groupOrder } },
    });
    return {
      projects: [group(1, "!(probe)"), group(2, "probe")],
      testTimeout: WIRE_TIMEOUT_MS,
      maxWorkers: 3,
      maxConcurrency: 2,
    };
  }
  if (mode === "packages") {
    const env = { XCAF_INSTALLS_PACKAGES: "1" };
    return { include: ["tests/*.pack.ts"], env, testTimeout: 600_000, hookTimeout: 600_000 };
  }
  const include = ["{packages,apps,examples}/*/test/**/*.test.ts", "tests/*.test.ts"];
  const exclude = [...defaultExclude, ...(process.platform === "win32" ? POSIX_ONLY : [])];
  // More workers than cores, since many tests wait for a process or a timer.
  return {
    include,
    exclude,
    testTimeout: UNIT_TIMEOUT_MS,
    hookTimeout: UNIT_TIMEOUT_MS,
    maxWorkers: availableParallelism() + 1,
  };
}

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: [
      { find: /^@xcaf\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@xcaf\/([\w-]+)\/(\w+)$/, replacement: `${packages}/$1/src/$2.ts` },
    ],
  },
  test: { setupFiles: ["tests/support/isolate.ts"], ...suiteOf(mode) },
}));
