// What people and git do to a checkout in `histories.test.ts`. Each step gets the checkout, a new word that no other
// step types, and `pick`, which chooses from a list. It returns the checkout to go on in, if that is another.
import { sourcesOf } from "../../../tests/support/git.js";
import { documents, head, withBody } from "./helpers.js";

export const TARGETS = ["claude", "codex", "copilot", "cursor", "gemini", "opencode", "antigravity"];
export const BLUEPRINTS = ["base", "a", "b"];

const text = (name) => `Opening of-${name}-one.\n\nMiddle of-${name}-two.\nClosing of-${name}-three.`;
const hook = (name) =>
  `events:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - command: ./check of-hook${name}-one`;

const stage = (name) => ({
  [`xcaf/context/${name}.xcaf`]: withBody("context", name, text(`context${name}`)),
  [`xcaf/rules/${name}.xcaf`]: withBody("rule", name, text(`rule${name}`)),
  [`xcaf/skills/${name}/skill.xcaf`]: withBody("skill", name, text(`skill${name}`), "description: A skill."),
  [`xcaf/mcp/${name}.xcaf`]: head("mcp", name, `command: serve\nargs:\n  - of-server${name}-one`),
  [`xcaf/settings/${name}.xcaf`]: head("settings", name, `permissions:\n  allow:\n    - Bash(of-allow${name}-one)`),
  [`xcaf/hooks/${name}.xcaf`]: head("hooks", name, hook(name)),
});

/** `a` adds to the base, and `b` replaces it. */
const blueprints = (base) => {
  const own = (name) => ["contexts", "rules", "skills", "mcp"].map((key) => `${key}: [${name}]\n`).join("");
  return {
    "xcaf/base.xcaf": head("blueprint", "base", base),
    "xcaf/stages.xcaf": documents(
      head("blueprint", "a", `extends: base\n${own("a")}settings: a\nhooks: a`),
      head("blueprint", "b", `${own("b")}settings: b\nhooks: b`),
    ),
    ...stage("a"),
    ...stage("b"),
  };
};

const manifest = (targets) => ({
  "project.xcaf": head("project", "p", `targets: [${targets}]\ndefault-blueprint: base`),
});

export const STARTS = {
  async written(repo, targets) {
    repo.write({
      ...manifest(targets),
      ...blueprints(
        "agents: [worker]\ncontexts: [main]\nrules: [main, web]\nskills: [main]\nmcp: [main]\nsettings: main\nhooks: main",
      ),
      ...stage("main"),
      "xcaf/rules/web.xcaf": withBody("rule", "web", text("ruleweb"), 'paths: ["web/**"]'),
      "xcaf/agents/worker.xcaf": withBody("agent", "worker", text("agent"), "description: Works."),
    });
  },
  async imported(repo, targets) {
    const guard = { matcher: "Bash", hooks: [{ type: "command", command: "./check of-hookmain-one" }] };
    repo.write({
      "CLAUDE.md": text("contextmain"),
      ".claude/rules/main.md": `${text("rulemain")}\n\n`,
      ".claude/agents/worker.md": `---\ndescription: 'Works.'\nname: worker\n---\n${text("agent")}\n`,
      ".claude/settings.json": JSON.stringify(
        { permissions: { allow: ["Bash(of-allowmain-one)"] }, hooks: { PreToolUse: [guard] } },
        null,
        4,
      ),
      ".mcp.json": JSON.stringify({ mcpServers: { main: { command: "serve", args: ["of-servermain-one"] } } }, null, 4),
    });
    await repo.import({ targets: ["claude"] });
    repo.write({
      ...manifest([...new Set(["claude", ...targets.slice(1)])]),
      ...blueprints("agents: [worker]\ncontexts: [main]\nrules: [main]\nmcp: [main]"),
    });
  },
};

export const isSource = (path) => /^(xcaf\/|project\.xcaf$)/.test(path);
const matching = (files, pattern) =>
  Object.keys(files)
    .filter((path) => pattern.test(path))
    .sort();
const MARKDOWN = /\.mdc?$/;
const SHARED = /(settings|mcp|hooks|mcp_config|opencode)\.json$|config\.toml$/;

/** Changes one file that matches and holds `needle`. */
const editing = (filesOf, pattern, needle, change) => (repo, word, pick) => {
  const files = filesOf(repo);
  const path = pick(matching(files, pattern).filter((each) => needle.test(files[each])));
  if (path) repo.write({ [path]: change(files[path], word, pick, path) });
};
const inOutput = (...rest) => editing((repo) => repo.outputs(), ...rest);
const inSource = (...rest) => editing(sourcesOf, ...rest);

const BODY_LINE = /^(Opening|Middle|Closing) .*$/m;

function changeLine(content, pick, change) {
  const line = pick(content.match(new RegExp(BODY_LINE, "gm")));
  return content.replace(line, change(line));
}

const inBody = (where, pattern) => ({
  "appends a line": where(pattern, BODY_LINE, (content, word) => `${content.replace(/\n?$/, "\n")}Note ${word}.\n`),
  "changes a line": where(pattern, BODY_LINE, (content, word, pick) =>
    changeLine(content, pick, (line) => `${line} Also ${word}.`),
  ),
  "adds a paragraph": where(pattern, BODY_LINE, (content, word, pick) =>
    changeLine(content, pick, (line) => `${line}\n\nAside ${word}.`),
  ),
});

const named = (prefix, steps) =>
  Object.fromEntries(Object.entries(steps).map(([name, step]) => [`${prefix} ${name}`, step]));
const extend = (pattern) => (content, word) => content.replace(pattern, `$& ${word}`);

const changeTargets = (change) => (repo, _, pick) =>
  void repo.edit("project.xcaf", (content) =>
    content.replace(/targets: \[(.*)\]/, (_line, list) => `targets: [${change(list.split(/, */), pick).join(", ")}]`),
  );

export const TYPING = {
  ...named("output:", {
    ...inBody(inOutput, MARKDOWN),
    "comments on a header": inOutput(MARKDOWN, /^---\n\w/, (content, word) =>
      content.replace("---\n", `---\n# Why: ${word}\n`),
    ),
    "gets a marked block": inOutput(/(AGENTS|CLAUDE|GEMINI)\.md$/, /./, (content, word, pick) => {
      const block = `<!-- BEGIN:kit-${word.at(-1)} -->\nBlock block${word}.\n<!-- END:kit-${word.at(-1)} -->`;
      return pick([
        `${content}\n${block}\n`,
        `${block}\n\n${content}`,
        content.replace(/^Closing .*$/m, `$&\n\n${block}`),
      ]);
    }),
    "has its block changed": inOutput(MARKDOWN, /^Block /m, (content, word) =>
      content.replace(/^Block .*/m, `$& Now block${word}.`),
    ),
  }),
  ...named("shared file:", {
    "gets a key": inOutput(/settings\.json$/, /^\{\s*"/, (content, word) =>
      content.replace("{", `{\n  "${word}": true,`),
    ),
    "gets a permission": inOutput(/\.claude\/settings\.json$/, /"allow": \[\s*"/, (content, word) =>
      content.replace('"allow": [', `$&"Bash(${word})", `),
    ),
    "has a server edited": inOutput(SHARED, /of-server/, extend(/of-server\w+-one/)),
    "has a hook edited": inOutput(SHARED, /of-hook/, extend(/of-hook\w+-one/)),
    "gets a comment": inOutput(
      /opencode\.json$|config\.toml$|\.gemini\/settings\.json$/,
      /of-/,
      (content, word, _, path) =>
        content.replace(/^.*of-\w+-one/m, `${path.endsWith(".toml") ? "#" : "//"} Why: ${word}\n$&`),
    ),
  }),
  ...named("source:", {
    ...inBody(inSource, /\.xcaf$/),
    "gets a comment": inSource(/\.xcaf$/, /^name: /m, (content, word) =>
      content.replace(/^ +- of-|^name: /m, `# Why: ${word}\n$&`),
    ),
    "has its config edited": inSource(/\.xcaf$/, /of-(server|hook|allow)/, extend(/of-(server|hook|allow)\w+-one/)),
  }),
  "a new source": (repo, word) =>
    void repo
      .write({ [`xcaf/rules/r${word.slice(4)}.xcaf`]: withBody("rule", `r${word.slice(4)}`, `Opening ${word}.`) })
      .edit("xcaf/base.xcaf", (content) => content.replace("rules: [", `$&r${word.slice(4)}, `)),
  "a hand-written rule": (repo, word) =>
    void repo.write({ [`.claude/rules/h${word.slice(4)}.md`]: `Opening ${word}.\n` }),
  "a target is added": changeTargets((listed, pick) => [...new Set([...listed, pick(TARGETS)])]),
  "a target is removed": changeTargets((listed, pick) =>
    listed.length > 1 ? listed.toSpliced(listed.indexOf(pick(listed)), 1) : listed,
  ),
};

const linesOf = (output) => output.split("\n").filter(Boolean);
const branchesOf = (repo) => linesOf(repo.git("branch", "--format=%(refname:short)"));

/**
 * A person would resolve a conflict in a source or a shared file, or give up. One in a whole output is left to xcaf.
 */
function settleConflicts(repo, giveUp) {
  const conflicted = linesOf(repo.git("diff", "--name-only", "--diff-filter=U"));
  if (conflicted.some((path) => !MARKDOWN.test(path) && path !== "xcaf.sum")) repo.git(...giveUp);
  else if (conflicted.length > 0) repo.git("add", "-A");
}

export const GIT = {
  commit: (repo) => void repo.commit(),
  "checkout of an output": (repo, _, pick) => {
    const path = pick(
      linesOf(repo.git("diff", "--name-only", "HEAD", "--diff-filter=MD")).filter((each) => !isSource(each)),
    );
    if (path) repo.git("checkout", "HEAD", "--", path);
  },
  "checkout of everything": (repo) => void repo.git("checkout", "--", "."),
  "a new branch": (repo, word) => void repo.git("checkout", "-qb", `b${word.slice(4)}`),
  "checkout of a branch": (repo, _, pick) => void repo.commit().tryGit("checkout", "-q", pick(branchesOf(repo))),
  merge(repo, _, pick) {
    repo.commit().tryGit("merge", "--no-edit", pick(branchesOf(repo)));
    settleConflicts(repo, ["merge", "--abort"]);
  },
  stash: (repo) => void repo.tryGit("stash"),
  "stash pop"(repo) {
    repo.tryGit("stash", "pop");
    settleConflicts(repo, ["reset", "--hard"]);
  },
  "clean of ignored files": (repo) => void repo.git("clean", "-fdXq"),
  "rm .xcaffold": (repo) => void (repo.has(".xcaffold") && repo.remove(".xcaffold")),
  clone: (repo, word) => repo.commit().clone(word),
};
