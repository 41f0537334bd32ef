// Installs the pinned runtimes outside the checkout, and runs the wire tests against them with an empty environment, a
// throwaway home and a network that has only loopback. Linux only. Arguments go to vitest.
// With XCAF_NEWEST_RUNTIMES set, it installs the newest versions. With XCAF_REAL_CORPUS and XCAF_VERIFY_CORPUS,
// tests/corpus.wire.ts verifies every repository of that archive. XCAF_ONLY_RUNTIMES, such as `qwen,pi`, limits the
// tests that every runtime shares. On Node 20, XCAF_NODE_22 has to name a Node 22 for the runtimes that need one.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const folder = process.env.XCAF_RUNTIMES ?? join(tmpdir(), "xcaf-runtimes");
const PINNED = {
  "@anthropic-ai/claude-code": "2.1.358",
  "@openai/codex": "0.177.3",
  "@github/copilot": "1.0.102",
  "@google/gemini-cli": "0.72.0",
  "opencode-ai": "1.19.5",
  "@qwen-code/qwen-code": "0.24.4",
  "@kilocode/cli": "7.7.7",
  "@earendil-works/pi-coding-agent": "1.10.0",
  cline: "3.0.76",
};
/** The commands that do not start on Node 20. */
const NEED_NODE_22 = ["qwen", "pi"];
/** It locks agents and allows no nesting, so a probe of it has to report drift. */
const OLD_CLAUDE = "2.1.150";

function install(prefix, versions) {
  const isThere = ([name, version]) => {
    const manifest = join(prefix, "node_modules", name, "package.json");
    return existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).version === version;
  };
  if (Object.entries(versions).every(isThere)) return;
  mkdirSync(prefix, { recursive: true });
  const specs = Object.entries(versions).map(([name, version]) => `${name}@${version}`);
  const flags = ["--prefix", prefix, "--no-audit", "--no-fund", "--loglevel=error"];
  if (spawnSync("npm", ["install", ...flags, ...specs], { stdio: "inherit" }).status !== 0) process.exit(1);
}

/** A folder of commands that start those runtimes with Node 22. xcaf and its hooks stay on the Node that runs this. */
function node22Launchers() {
  const isNewEnough = Number.parseInt(process.versions.node, 10) >= 22;
  const node = process.env.XCAF_NODE_22 ?? (isNewEnough ? process.execPath : undefined);
  if (!node) {
    console.error(`${NEED_NODE_22.join(" and ")} need Node 22.19 or later. Set XCAF_NODE_22 to the path of one.`);
    process.exit(1);
  }
  const launchers = join(folder, "launchers");
  mkdirSync(launchers, { recursive: true });
  for (const name of NEED_NODE_22) {
    const script = `#!/bin/sh\nexec "${node}" "${join(folder, "node_modules", ".bin", name)}" "$@"\n`;
    writeFileSync(join(launchers, name), script, { mode: 0o755 });
  }
  return launchers;
}

const launchers = node22Launchers();
const newest = Object.fromEntries(Object.keys(PINNED).map((name) => [name, "latest"]));
install(folder, process.env.XCAF_NEWEST_RUNTIMES ? newest : PINNED);
const old = join(folder, `claude-${OLD_CLAUDE}`);
install(old, { "@anthropic-ai/claude-code": OLD_CLAUDE });

const home = mkdtempSync(join(tmpdir(), "xcaf-home-"));
const env = {
  HOME: home,
  LANG: "C.UTF-8",
  NO_COLOR: "1",
  PATH: [
    launchers,
    join(folder, "node_modules", ".bin"),
    dirname(process.execPath),
    "/usr/bin",
    "/bin",
    "/usr/sbin",
    "/sbin",
  ].join(":"),
  XCAF_RUNTIMES_READY: "1",
  XCAF_OLD_CLAUDE: join(old, "node_modules", ".bin", "claude"),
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
const { status, error } = spawnSync(
  "unshare",
  [...isolate, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...vitest],
  {
    cwd: root,
    env,
    stdio: "inherit",
  },
);
rmSync(home, { recursive: true, force: true });
if (error) console.error(`These tests need unshare (util-linux) and ip (iproute2): ${error.message}`);
process.exit(status ?? 1);
