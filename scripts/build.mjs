// Run directly, this builds every package and its type declarations with turbo. `ensureBuilt` builds only the CLI,
// which is bundled from the packages' sources and needs neither, and only when a source has changed.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const stamp = join(root, ".turbo", "built");
const NOT_SOURCES = ["node_modules", "dist", "generated", "test", ".turbo"];

export const cli = join(root, "apps", "cli", "dist", "xcaf.cjs");

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function newestIn(folder) {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !NOT_SOURCES.includes(name));
  return Math.max(0, ...entries.map((entry) => (entry.isDirectory() ? newestIn : modified)(join(folder, entry.name))));
}

function turboRun(tasks) {
  // turbo finds pnpm on PATH, and a machine with only npm has it nowhere else.
  const PATH = join(root, "node_modules", ".bin") + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, TURBO_TELEMETRY_DISABLED: "1" };
  process.stderr.write("Building xcaf...\n");
  const { status, stdout, stderr } = spawnSync(`turbo run ${tasks} --output-logs=errors-only`, {
    cwd: root,
    env,
    shell: true,
  });
  if (status !== 0) {
    process.stderr.write(`${stdout}${stderr}`);
    process.exit(1);
  }
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, "");
}

export function ensureBuilt() {
  const newest = Math.max(
    newestIn(join(root, "packages")),
    newestIn(join(root, "apps")),
    modified(join(root, "pnpm-lock.yaml")),
  );
  if (!modified(cli) || newest > modified(stamp)) turboRun("@xcaf/cli#build");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) turboRun("build types");
