import { spawnSync } from "node:child_process";
import * as realFs from "node:fs";
import { eject, init } from "@xcaf/workspace";
import { builtIns } from "../../apps/cli/src/targets/built-ins.js";
import { projectOn } from "../../packages/workspace/test/helpers.js";
import { documents, head, importIn, onDisk, withBody } from "./cli.js";

const IDENTITY = ["-c", "user.name=test", "-c", "user.email=test@example.com"];

// Each git command is dated a second after the last. git orders commits by whole seconds, so by the real clock a
// test's commits would tie in one run and not in the next.
let clock = 1_700_000_000;
function nextSecond() {
  const date = `${++clock} +0000`;
  return { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
}

/** A project with git, and with commands that know every built-in target. No config of this machine's reaches git. */
function withGit(project) {
  const env = { PATH: process.env.PATH, HOME: project.at("../home"), GIT_CONFIG_NOSYSTEM: "1" };
  const options = (more) => ({ cwd: project.root, builtIns, env, ...more });
  const tryGit = (...args) =>
    spawnSync("git", [...IDENTITY, ...args], { cwd: project.root, env: { ...nextSecond(), ...env }, encoding: "utf8" });
  const repo = {
    ...project,
    env,
    tryGit,
    git(...args) {
      const { status, stdout, stderr } = tryGit(...args);
      if (status !== 0) throw new Error(`git ${args.join(" ")}: ${stdout}${stderr}`);
      return stdout;
    },
    commit() {
      repo.git("add", "-A");
      repo.git("commit", "--allow-empty", "-qm", "Change");
      return repo;
    },
    /** The text of every file that `git add -A` would take. */
    addable: () =>
      repo
        .git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        .split("\0")
        .filter((path) => path && project.has(path))
        .map((path) => project.read(path))
        .join("\n"),
    clone(name, ...flags) {
      repo.git("clone", "-q", ...flags, ".", project.at(`../${name}`));
      return withGit(projectOn(realFs, project.at(`../${name}`), {}));
    },
    write: (files) => project.write(files) && repo,
    edit: (path, change) => repo.write({ [path]: change(project.read(path)) }),
    append: (path, text) => repo.edit(path, (earlier) => earlier + text),
    apply: (more) => project.apply(options(more)),
    switchTo: (blueprint, more) => project.switchTo(blueprint, options(more)),
    clean: (more) => project.clean(options(more)),
    status: (more) => project.status(options(more)),
    import: (more) => importIn(project, options(more)),
    init: (more) => init(options(more)),
    eject: (more) => eject(options(more)),
    passesCheck: async () => (await repo.apply({ check: true })).ok,
  };
  return repo;
}

export function inGit(files, name) {
  const repo = withGit(onDisk(files, name));
  repo.git("init", "-q", "-b", "main");
  return repo;
}

/** Two blueprints that write other texts to one file, and a third that adds to the first. */
export const team = (targets = "claude") => ({
  "project.xcaf": head("project", "p", `targets: [${targets}]\ndefault-blueprint: build`),
  "xcaf/build.xcaf": withBody("context", "build", "Use pnpm.\n\nRun the tests.\nKeep it small."),
  "xcaf/review.xcaf": withBody("context", "review", "Only review.\n\nEdit nothing."),
  "xcaf/style.xcaf": withBody("rule", "style", "About style."),
  "xcaf/yolo.xcaf": withBody("rule", "yolo", "Anything goes here."),
  "xcaf/config.xcaf": documents(
    head("settings", "default", 'permissions:\n  allow: [Read]\n  deny: ["Bash(rm *)"]'),
    head("settings", "open", 'permissions:\n  allow: [Read, "Bash(git push *)"]'),
    head("mcp", "db", "command: serve\nargs: [one]"),
    head("mcp", "prod", "command: serve-prod"),
    head(
      "hooks",
      "default",
      "events:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - {type: command, command: ./guard.sh, timeout: 5}",
    ),
  ),
  "xcaf/blueprints.xcaf": documents(
    head("blueprint", "build", "contexts: [build]\nrules: [style]\nmcp: [db]"),
    head("blueprint", "review", "contexts: [review]\nrules: [yolo]\nmcp: [db, prod]\nsettings: open"),
    head("blueprint", "both", "extends: build\ncontexts: [review]"),
    head("blueprint", "bare"),
  ),
});

/** A repository with these sources, whose baseline is applied and committed. */
export async function committed(files = team()) {
  const repo = inGit(files);
  await repo.switchTo();
  return repo.commit();
}

export const sourcesOf = (repo) =>
  Object.fromEntries(Object.entries(repo.tree()).filter(([path]) => /^xcaf\/|^project\.xcaf/.test(path)));

/** Imports, and returns the result with the sources that changed. */
export async function importChanges(repo, options) {
  const before = sourcesOf(repo);
  const result = await repo.import(options);
  return {
    ...result,
    changed: Object.fromEntries(Object.entries(sourcesOf(repo)).filter(([path, text]) => before[path] !== text)),
  };
}
