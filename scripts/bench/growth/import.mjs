import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { manifest, textOf, upTo, writeFile } from "../files.mjs";
import { writeProject } from "../project.mjs";

const change = (root, path, edit) => writeFile(root, path, edit(readFileSync(join(root, path), "utf8")));

/** An axis that imports what `arrange` has left. An import changes the project, so each run starts from a copy. */
const axis = (name, sizes, arrange) => ({
  name: `Import: ${name}`,
  sizes,
  prepare(bench) {
    const { root, cli } = bench;
    arrange(bench);
    cpSync(root, `${root}-before`, { recursive: true });
    return () => {
      rmSync(root, { recursive: true });
      cpSync(`${root}-before`, root, { recursive: true });
      return { args: [cli, "import", "--yes"], env: { XCAF_NO_CACHE: "1" } };
    };
  },
});

/** The source and Claude Code's output of an agent, a skill and a rule in turn. */
function resourceAt(index) {
  const kind = ["agent", "skill", "rule"][index % 3];
  const name = `${kind}-${Math.floor(index / 3)}`;
  const output = `.claude/${kind}s/${name}${kind === "skill" ? "/SKILL" : ""}.md`;
  return { source: `xcaf/${kind}s/${name}/${kind}.xcaf`, output };
}

/** Edits the body of each output, and the header of every other. */
function editOutputs(root, count) {
  for (const index of upTo(count)) {
    const inHeader = (text) => (index % 2 ? text.replace(/^description: The/m, "description: One") : text);
    change(root, resourceAt(index).output, (text) => `${inHeader(text)}\nThis is the edit number ${index}.\n`);
  }
}

function applied({ root, xcaf }, resources) {
  writeProject(root, resources);
  xcaf("apply");
}

function edited(bench, resources, edits) {
  applied(bench, resources);
  editOutputs(bench.root, edits);
}

function editedOnBothSides(bench) {
  const { root, size } = bench;
  applied(bench, size);
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", ...args], { cwd: root });
  git("init", "--quiet");
  git("config", "gc.auto", "0");
  git("add", "--all");
  git("commit", "--quiet", "--no-gpg-sign", "--message=Apply");
  editOutputs(root, size / 10);
  for (const index of upTo(size / 10))
    change(root, resourceAt(index).source, (text) => text.replace("\n## ", "\nThe source has a new line.\n\n## "));
}

function editedContexts({ root, size, xcaf }) {
  writeFile(root, "project.xcaf", manifest("project", "bench", ["targets: [claude, gemini]"]));
  for (const index of upTo(size)) {
    const name = `part-${index}`;
    writeFile(root, `xcaf/context/${name}.xcaf`, manifest("context", name, [`path: ${name}`], textOf(`part ${index}`)));
  }
  xcaf("apply");
  for (const index of upTo(size / 10))
    for (const file of ["CLAUDE.md", "GEMINI.md"])
      change(root, `part-${index}/${file}`, (text) => `${text}\nThis was typed into ${file}.\n`);
}

function writeByHand(root, count) {
  for (const index of upTo(count)) {
    const path = resourceAt(index).output.replace(/(\w+)-(\d+)/, "own-$1-$2");
    const name = /own-\w+-\d+/.exec(path)[0];
    writeFile(root, path, `---\nname: ${name}\ndescription: About ${name}.\n---\n${textOf(name)}`);
  }
}

function writeServers(root, count) {
  const servers = upTo(count).map((index) => [`server-${index}`, { command: "serve", args: [`--port=${index}`] }]);
  writeFile(root, ".mcp.json", JSON.stringify({ mcpServers: Object.fromEntries(servers) }, null, 2));
}

function writePermissions(root, count) {
  const allow = upTo(count).map((index) => `Bash(task-${index} --port=${index})`);
  writeFile(root, ".claude/settings.json", JSON.stringify({ permissions: { allow } }, null, 2));
}

/** Imports a shared file, and then changes every tenth of its entries. */
const editedEntries =
  (writeEntries, path) =>
  ({ root, size, xcaf }) => {
    writeEntries(root, size);
    xcaf("import", "--yes");
    xcaf("apply");
    change(root, path, (text) => text.replace(/--port=(\d*0)\b/g, "--socket=$1"));
  };

export const axes = [
  axis("edits, among 600 resources", [20, 200], (bench) => edited(bench, 600, bench.size)),
  axis("resources, a tenth edited", [100, 1000], (bench) => edited(bench, bench.size, bench.size / 10)),
  axis("resources in git, a tenth edited on both sides", [100, 1000], editedOnBothSides),
  axis("contexts, a tenth edited for two targets", [100, 1000], editedContexts),
  axis("resources, and a tenth more by hand", [100, 1000], (bench) => {
    applied(bench, bench.size);
    writeByHand(bench.root, bench.size / 10);
  }),
  axis("servers, a tenth edited", [50, 500], editedEntries(writeServers, ".mcp.json")),
  axis("permissions, a tenth edited", [200, 2000], editedEntries(writePermissions, ".claude/settings.json")),
  axis("hand-written files", [600, 6000], ({ root, size }) => writeByHand(root, size)),
  axis("hand-written servers", [50, 500], ({ root, size }) => writeServers(root, size)),
  axis("hand-written permissions", [200, 2000], ({ root, size }) => writePermissions(root, size)),
];
