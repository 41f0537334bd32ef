// Installs the pinned runtimes outside the checkout, unless they are there. With XCAF_NEWEST_RUNTIMES set, it installs the
// newest versions. On Node 20, XCAF_NODE_22 has to name a Node 22 for the runtimes that need one.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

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

function findNode22() {
  const isNewEnough = Number.parseInt(process.versions.node, 10) >= 22;
  const node = process.env.XCAF_NODE_22 ?? (isNewEnough ? process.execPath : undefined);
  if (node) return node;
  console.error(`${NEED_NODE_22.join(" and ")} need Node 22.19 or later. Set XCAF_NODE_22 to the path of one.`);
  process.exit(1);
}

const launchers = join(folder, "launchers");

/** Puts a command on the tests' PATH that starts the installed one with `prefix` in front. */
function writeLauncher(name, prefix) {
  mkdirSync(launchers, { recursive: true });
  const script = `#!/bin/sh\nexec ${prefix} "${join(folder, "node_modules", ".bin", name)}" "$@"\n`;
  writeFileSync(join(launchers, name), script, { mode: 0o755 });
}

const cache = join(folder, "cache");
// xcaf and its hooks stay on the Node that runs this. Node 22 can keep compiled code from one start to the next.
for (const name of NEED_NODE_22)
  writeLauncher(name, `env NODE_COMPILE_CACHE="${join(cache, "node")}" "${findNode22()}"`);
// Copilot unpacks 235 MB into an empty cache. With one cache it does so once, and not for each test.
writeLauncher("copilot", `env XDG_CACHE_HOME="${cache}"`);

const newest = Object.fromEntries(Object.keys(PINNED).map((name) => [name, "latest"]));
install(folder, process.env.XCAF_NEWEST_RUNTIMES ? newest : PINNED);
const old = join(folder, `claude-${OLD_CLAUDE}`);
install(old, { "@anthropic-ai/claude-code": OLD_CLAUDE });

/** The folders with the runtimes' commands, for the front of PATH. */
export const commandFolders = [launchers, join(folder, "node_modules", ".bin")];
export const oldClaude = join(old, "node_modules", ".bin", "claude");
