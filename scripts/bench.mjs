// Times whole processes, interleaved, and prints their medians. Usage: bench.mjs [rounds] [--only <part of a name>]
//
// A piece of work has a `name` and a `prepare`. That function fills an empty folder, and returns another, which is
// called before each timed run and returns `{ args, input, env }` for Node. An axis in bench/growth/ also has two `sizes`.
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { commands } from "./bench/commands.mjs";
import { nodeWith, peakMegabytes } from "./bench/process.mjs";
import { cli, ensureBuilt } from "./build.mjs";

const MOST_GROWTH = 12;
const MOST_MEGABYTES = 500;
/** The growth table has fewer rounds, since its runs are long. */
const GROWTH_ROUNDS = 3;

const { values, positionals } = parseArgs({
  args: process.argv.slice(2).filter((arg) => arg !== "--"),
  options: { only: { type: "string", default: "" } },
  allowPositionals: true,
});
const rounds = Number(positionals[0] ?? 25);
const isWanted = ({ name }) => name.includes(values.only);

ensureBuilt();
const folder = mkdtempSync(join(tmpdir(), "xcaf-bench-"));
mkdirSync(join(folder, "home"));
const node = nodeWith(join(folder, "home"));

/** Returns a function that readies the next run. */
function prepared({ prepare }, size) {
  const root = mkdtempSync(join(folder, "project-"));
  const inRoot = (run) => node({ cwd: root, ...run });
  const next = prepare({ root, size, cli, node: inRoot, xcaf: (...args) => inRoot({ args: [cli, ...args] }) });
  return () => ({ cwd: root, ...next() });
}

function measure(runs, count) {
  const times = runs.map(() => []);
  for (let round = 0; round < count; round++) runs.forEach((next, index) => void times[index].push(node(next()).ms));
  return runs.map((next, index) => ({
    ms: times[index].toSorted((a, b) => a - b)[count >> 1],
    megabytes: peakMegabytes(node, next()),
  }));
}

const row = (...cells) => console.log(`| ${cells.map((cell) => cell ?? "").join(" | ")} |`);
const heading = (...cells) => console.log(`\n| ${cells.join(" | ")} |\n${"|---".repeat(cells.length)}|`);
const boldIfOver = (figure, goal) => (Number(figure) > goal ? `**${figure}**` : figure);

function printCommands(works) {
  const all = [{ name: "`node -e 0`", prepare: () => () => ({ args: ["-e", "0"] }) }, ...works];
  const results = measure(
    all.map((work) => prepared(work)),
    rounds,
  );
  heading("Work", "ms", "Times `node -e 0`", "Goal", "Peak MB");
  all.forEach(({ name, goal }, index) => {
    const { ms, megabytes } = results[index];
    row(name, ms.toFixed(0), boldIfOver((ms / results[0].ms).toFixed(2), goal), goal, megabytes);
  });
}

function printGrowth(axes) {
  heading("Input", "Sizes", "ms", "Times as long", "Peak MB");
  for (const axis of axes) {
    const [small, large] = measure(
      axis.sizes.map((size) => prepared(axis, size)),
      Math.min(rounds, GROWTH_ROUNDS),
    );
    row(
      axis.name,
      axis.sizes.join(", "),
      `${small.ms.toFixed(0)}, ${large.ms.toFixed(0)}`,
      boldIfOver((large.ms / small.ms).toFixed(1), MOST_GROWTH),
      boldIfOver(large.megabytes, MOST_MEGABYTES),
    );
  }
}

try {
  const growthFolder = new URL("bench/growth/", import.meta.url);
  const files = await Promise.all(readdirSync(growthFolder).map((name) => import(new URL(name, growthFolder))));
  const [works, axes] = [commands, files.flatMap((file) => file.axes)].map((list) => list.filter(isWanted));
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, ${rounds} rounds`);
  if (works.length > 0) printCommands(works);
  if (axes.length > 0) printGrowth(axes);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
