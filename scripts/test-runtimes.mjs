// Runs the wire tests against the real runtimes, with an empty environment, a throwaway home and a network that has only
// loopback. Linux only. Arguments go to vitest. XCAF_ONLY_RUNTIMES, such as `qwen,pi`, limits the tests that every runtime
// shares. With XCAF_REAL_CORPUS and XCAF_VERIFY_CORPUS, tests/corpus.wire.ts verifies every repository of that archive.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { commandFolders, oldClaude } from "./install-runtimes.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const home = mkdtempSync(join(tmpdir(), "xcaf-home-"));
const env = {
  HOME: home,
  LANG: "C.UTF-8",
  NO_COLOR: "1",
  PATH: [...commandFolders, dirname(process.execPath), "/usr/bin", "/bin", "/usr/sbin", "/sbin"].join(":"),
  XCAF_RUNTIMES_READY: "1",
  XCAF_OLD_CLAUDE: oldClaude,
  XCAF_ONLY_RUNTIMES: process.env.XCAF_ONLY_RUNTIMES,
  XCAF_REAL_CORPUS: process.env.XCAF_REAL_CORPUS,
  XCAF_VERIFY_CORPUS: process.env.XCAF_VERIFY_CORPUS,
};
const isolate = ["--net", ...(process.getuid?.() === 0 ? [] : ["--map-root-user"])];
const vitest = [
  process.execPath,
  join(root, "node_modules", "vitest", "vitest.mjs"),
  "run",
  "--reporter=verbose",
  ...process.argv.slice(2),
];
// Copilot unpacks itself here, so that the first tests do not all do so at once.
const setUp = 'ip link set lo up && copilot --version >/dev/null && exec "$@"';
const { status, error } = spawnSync("unshare", [...isolate, "sh", "-c", setUp, "sh", ...vitest], {
  cwd: root,
  env,
  stdio: "inherit",
});
rmSync(home, { recursive: true, force: true });
if (error) console.error(`These tests need unshare (util-linux) and ip (iproute2): ${error.message}`);
process.exit(status ?? 1);
