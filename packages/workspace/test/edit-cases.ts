// Seeded projects whose outputs and sources have many edits. Some of the edits meet, and some cannot be carried back.
import fc from "fast-check";
import { agent, documents, head, withBody } from "./helpers.js";

const TARGETS = ["claude", "claude, cursor", "claude, codex, copilot", "claude, gemini, opencode", "cursor, codex"];
const NAMES = ["a", "b", "c", "d"];

const textOf = (name) => ["first", "second", "third"].map((nth) => `The ${nth} line about ${name}.`).join("\n\n");
const each = (make) => Object.fromEntries(NAMES.flatMap((name) => Object.entries(make(name))));
const serverKeys = (name) => `command: serve-${name}\nargs: [--quiet]`;

const PARTS = [
  each((name) => ({ [`xcaf/agents/${name}.xcaf`]: agent(name, "tools: [Read]", textOf(`agent ${name}`)) })),
  each((name) => ({
    [`xcaf/skills/s${name}/skill.xcaf`]: withBody(
      "skill",
      `s${name}`,
      textOf(`skill ${name}`),
      `description: About s${name}.\nartifacts: [notes]`,
    ),
    [`xcaf/skills/s${name}/notes/more.md`]: `${textOf(`notes ${name}`)}\n`,
  })),
  each((name) => ({
    [`xcaf/rules/r${name}.xcaf`]: withBody("rule", `r${name}`, textOf(`rule ${name}`), `paths: ["src/${name}/**"]`),
    [`xcaf/rules/always-${name}.xcaf`]: withBody("rule", `always-${name}`, textOf(`always ${name}`)),
  })),
  each((name) => ({
    [`xcaf/context/${name}.xcaf`]: withBody("context", name, textOf(`folder ${name}`), `path: ${name}`),
  })),
  each((name) => ({ [`xcaf/mcp/m${name}.xcaf`]: head("mcp", `m${name}`, serverKeys(name)) })),
  { "xcaf/servers.xcaf": documents(...NAMES.map((name) => head("mcp", `n${name}`, serverKeys(name)))) },
  {
    "xcaf/settings.xcaf": head(
      "settings",
      "default",
      `permissions: {allow: [${NAMES.map((n) => `"Bash(run-${n})"`)}]}`,
    ),
    "xcaf/hooks.xcaf": head("hooks", "default", "events: {Stop: [{hooks: [{command: run-stop}]}]}"),
  },
  {
    "xcaf/project.vars": 'team = "the platform team"\n',
    "xcaf/rules/varied.xcaf": withBody("rule", "varied", `The first line about \${var.team}.\n\n${textOf("varied")}`),
  },
  {
    "xcaf/agents/read.xcaf": agent("read", "", textOf("read")),
    "xcaf/agents/cites.xcaf": agent("cites", "", `${textOf("cites")}\n\n\${agent.read.description}`),
    "xcaf/agents/takes.xcaf": agent("takes", "", `${textOf("takes")}\n\n\${agent.read.description}`),
  },
  {
    "xcaf/policies.xcaf": documents(
      head("policy", "agents", "severity: error\ntarget: agent\ndeny: [{content-contains: [forbidden]}]"),
      head("policy", "outputs", "severity: error\ntarget: output\ndeny: [{content-contains: [banned]}]"),
    ),
  },
];

/** Each takes a text and a number that no other edit has. */
const TEXT_EDITS = [
  (text, n) => `${text}\nA new line, number ${n}.\n`,
  (text, n) => text.replace("second line", `line ${n}`),
  (text, n) => text.replace("first line", `line ${n}`),
  (text) => text.replace("third line", "last line"),
  (text, n) => text.replace(/About (\w+)\./, `All about $1, ${n}.`),
  (text, n) => text.replace(/^---\n/, `---\n# Comment ${n}\n`),
  (text, n) => text.replace(/^---\n/, `---\nown-key: ${n}\n`),
  (text) => text.replace(/^---\n/, "---\nskills: [sa]\n"),
  (text) => text.replace(/^(paths|globs|applyTo):.*\n( +- .*\n)*/m, ""),
  (text) => text.replace(/^name: .*/m, "name: renamed"),
  (text) => `${text}\nThis is forbidden.\n`,
  (text) => `${text}\nThis is banned.\n`,
  (text) => `${text}\n${textOf("rule b")}\n`,
];

const CONFIG_EDITS = [
  (text, n) => text.replace(`serve-${NAMES[n % 4]}`, `serve-${n}`),
  (text, n) => text.replaceAll("--quiet", `--port=${n}`),
  (text, n) => text.replaceAll('"--quiet"', `"--quiet", "--token", "ghp_${`${n % 3}aB3`.repeat(9)}"`),
  (text, n) => text.replace(/"command": "serve/g, `"env": {"A": "${n}", "B": "b", "C": "c", "D": "d"}, $&`),
  (text, n) => text.replace(`run-${NAMES[n % 4]}`, `run-${n}`),
  (text, n) => text.replace("run-stop", `run-stop --code ${n}`),
  (text) => text.replace("serve-c", "serve-banned"),
];

const choices = fc.array(fc.nat({ max: 9999 }), { minLength: 400, maxLength: 400 });

/** `edit` changes the project once `files` have been applied. */
export function editCase(seed) {
  const [numbers] = fc.sample(fc.noBias(choices), { seed, numRuns: 1 });
  const pick = (list) => list[numbers.pop() % list.length];
  const files = Object.assign(
    {
      "project.xcaf": head("project", "p", `targets: [${pick(TARGETS)}]`),
      "xcaf/context/main.xcaf": withBody("context", "main", textOf("the project")),
    },
    ...PARTS.filter(() => pick([true, false])),
  );

  function edit(project) {
    const change = (path, how) => project.write({ [path]: how(project.read(path), numbers.pop()) });
    const outputs = Object.keys(project.outputs()).filter((path) => !path.includes("xcaf"));
    const texts = outputs.filter((path) => /\.mdc?$/.test(path));
    const edits = TEXT_EDITS.slice(0, pick([5, 8, 13, 13]));
    for (let left = pick([4, 12, 30]); left > 0; left--) change(pick(texts), pick(edits));
    for (const path of outputs.filter((each) => /\.(json|toml)$/.test(each)))
      for (let left = pick([0, 1, 3]); left > 0; left--) change(path, pick(CONFIG_EDITS));
    for (let left = pick([0, 0, 5]); left > 0; left--)
      change(pick(Object.keys(files)), (text, n) => text.replace("first line", `opening line ${n}`));
    // In a file that git ignores, prose is searched for secrets too.
    if (!pick([false, false, true])) return;
    project.write({ ".gitignore": "*.md\n*.mdc\n!xcaf/**\n" });
    for (let left = 4; left > 0; left--)
      change(pick(texts), (text, n) => `${text}\nUse ghp_${`${n % 2}aB3`.repeat(9)} to sign in.\n`);
  }
  return { files, edit };
}
