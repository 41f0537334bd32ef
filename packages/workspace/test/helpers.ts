import * as realFs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import claude from "@xcaf/adapter-claude";
import { apply, clean, list, status, use, validate } from "@xcaf/workspace";
import { memfs } from "memfs";
import { onTestFinished } from "vitest";
import { agent, alpha, beta, documents, head, loner, withBody } from "../../core/test/helpers.js";
import { WRITE_CALLS } from "../src/disk/host.js";

export { agent, codes, documents, head, withBody } from "../../core/test/helpers.js";

export const IS_WINDOWS = process.platform === "win32";

const builtIns = [claude, alpha, beta, loner].map((adapter) => ({
  id: adapter.id,
  load: async () => ({ default: adapter }),
}));

/** A base with two stages, which differ in their context, rules, skills, servers, settings and hooks. */
export const stages = (targets = "claude") => ({
  "project.xcaf": head("project", "p", `targets: [${targets}]\ndefault-blueprint: base`),
  "xcaf/agents/worker.xcaf": agent("worker"),
  "xcaf/base.xcaf": head("blueprint", "base", "agents: [worker]\nsettings: a\nhooks: a"),
  ...Object.fromEntries(
    ["a", "b"].flatMap((name) => [
      [`xcaf/context/${name}.xcaf`, withBody("context", name, `Context ${name}`)],
      [`xcaf/rules/${name}.xcaf`, withBody("rule", name, `Rule ${name}`)],
      [`xcaf/skills/${name}/skill.xcaf`, withBody("skill", name, `Skill ${name}`)],
      [
        `xcaf/${name}.xcaf`,
        documents(
          head(
            "blueprint",
            name,
            `extends: base\n${["contexts", "rules", "skills", "mcp", "settings", "hooks"].map((key) => `${key}: ${name}`).join("\n")}`,
          ),
          head("mcp", name, `command: serve-${name}`),
          head("settings", name, `language: ${name}\npermissions: {allow: ["Bash(${name})", Read]}`),
          head("hooks", name, `events: {Stop: [{hooks: [{command: stop-${name}}]}]}`),
        ),
      ],
    ]),
  ),
});

export const simple = (body = "Hello") => ({
  "project.xcaf": head("project", "p", "targets: [claude]"),
  "xcaf/context/main.xcaf": withBody("context", "main", body),
});

export function projectOn(fs, root, files) {
  const at = (path) => join(root, path);
  const options = (more) => ({ fs, cwd: root, builtIns, env: { HOME: join(dirname(root), "home") }, ...more });
  const walk = (folder) =>
    fs.readdirSync(at(folder), { withFileTypes: true }).flatMap((entry) => {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      if (path === ".git" && fs.existsSync(at(".git/objects"))) return [];
      if (entry.isSymbolicLink()) return [[path, `-> ${fs.readlinkSync(at(path))}`]];
      if (!entry.isDirectory()) return [[path, fs.readFileSync(at(path), "utf8")]];
      // After a rename onto a file, memfs refuses to remove its emptied folder, so only a real disk shows those.
      return fs !== realFs || fs.readdirSync(at(path)).length > 0 ? walk(path) : [[`${path}/`, ""]];
    });
  const project = {
    fs,
    root,
    at,
    read: (path) => fs.readFileSync(at(path), "utf8"),
    json: (path) => JSON.parse(project.read(path)),
    has: (path) => fs.existsSync(at(path)),
    write(more) {
      for (const [path, content] of Object.entries(more)) {
        fs.mkdirSync(dirname(at(path)), { recursive: true });
        fs.writeFileSync(at(path), content);
      }
      return project;
    },
    link(path, to) {
      fs.mkdirSync(dirname(at(path)), { recursive: true });
      fs.symlinkSync(to, at(path));
      return project;
    },
    /** A command that prints `text`. */
    command(path, text) {
      if (IS_WINDOWS) return project.write({ [`${path}.cmd`]: `@echo ${text}\r\n` });
      project.write({ [path]: `#!/bin/sh\necho ${text}\n` }).fs.chmodSync(at(path), 0o755);
      return project;
    },
    remove: (path) => fs.rmSync(at(path), { recursive: true }),
    /** Every file, link and empty folder, but for git's own. */
    tree: () => Object.fromEntries(walk("")),
    /** The same, without sources and xcaf's records. */
    outputs: () =>
      Object.fromEntries(walk("").filter(([path]) => !/^(xcaf\/|\.xcaffold\/|xcaf\.sum$|project\.xcaf$)/.test(path))),
    ...Object.fromEntries(
      Object.entries({ apply, clean, list, status, use, validate }).map(([name, run]) => [
        name,
        (more) => run(options(more)),
      ]),
    ),
    /** An apply that has to succeed. */
    async switchTo(blueprint, more) {
      const result = await project.apply({ blueprint, ...more });
      if (!result.ok) throw new Error(result.diagnostics.map(({ message }) => message).join("\n"));
      return result;
    },
  };
  fs.mkdirSync(root, { recursive: true });
  return project.write(files);
}

export const inMemory = (files) => projectOn(memfs().fs, "/repos/project", files);

export function onDisk(files, name = "my project") {
  const folder = realFs.realpathSync(realFs.mkdtempSync(join(tmpdir(), "xcaf-test-")));
  onTestFinished(() => realFs.rmSync(folder, { recursive: true, force: true }));
  return projectOn(realFs, join(folder, name), files);
}

export const DISKS = [
  ["in memory", inMemory],
  ["on a real disk", onDisk],
];

/** What a teammate's clone has: everything but `.xcaffold/`. */
export const cloneOf = (project, make = inMemory) =>
  make(Object.fromEntries(Object.entries(project.tree()).filter(([path]) => !path.startsWith(".xcaffold/"))));

/** `fs`, calling `before(name, ...args)` ahead of everything that could change it. */
export const watching = (fs, before) => ({
  ...fs,
  ...Object.fromEntries(
    WRITE_CALLS.map((name) => [
      name,
      (...args) => {
        before(name, ...args);
        return fs[name](...args);
      },
    ]),
  ),
});
