// Builds the packages with turbo. Run directly it always does; `ensureBuilt` does only when a source is newer.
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

function build() {
  // turbo finds pnpm on PATH, and a machine with only npm has it nowhere else.
  const PATH = join(root, "node_modules", ".bin") + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, TURBO_TELEMETRY_DISABLED: "1" };
  process.stderr.write("Building xcaf...\n");
  const { status, stdout, stderr } = spawnSync("turbo run build --output-logs=errors-only", {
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
  if (!modified(cli) || newest > modified(stamp)) build();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) build();
