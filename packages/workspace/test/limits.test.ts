// Each run has a small heap, and the test's time-out stops one that would take for ever.
import { linkSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { agent, head, onDisk, simple, withBody, xcaf } from "../../../tests/support/cli.js";

const MB = 1024 * 1024;
const capped = (project) => xcaf(project, "apply --json", { env: { NODE_OPTIONS: "--max-old-space-size=256" } });
const times = (length, make, separator = "\n") => Array.from({ length }, (_, index) => make(index)).join(separator);
const settings = (keys) => ({ "xcaf/s.xcaf": head("settings", "default", keys) });
const skill = {
  "xcaf/skills/s/skill.xcaf": withBody("skill", "s", "S", "artifacts: data"),
  "xcaf/skills/s/data/big": "",
};
const blueprints = (length) => ({
  "xcaf/b.xcaf": times(length, (n) => head("blueprint", `b${n}`, n ? `extends: b${n - 1}` : ""), "---\n"),
});
const bases = (length) => ({
  "project.xcaf": head("project", "p", "targets: claude\nextends: ../base0.xcaf"),
  ...Object.fromEntries(
    Array.from({ length }, (_, n) => [
      `../base${n}.xcaf`,
      `kind: global\nversion: "1.0"\n${n + 1 < length ? `extends: base${n + 1}.xcaf` : ""}\n`,
    ]),
  ),
});
const variables = (length, copies) => ({
  "xcaf/project.vars": `v0 = x\n${times(length, (n) => `v${n + 1} = ${`\${var.v${n}}`.repeat(copies)}`)}`,
  "xcaf/a.xcaf": agent("a", "", `\${var.v${length}}`),
});

function manyFiles(project) {
  for (let count = 0; count <= 100_000; count++) {
    const folder = project.at(`xcaf/provider/claude/${Math.floor(count / 1000)}`);
    if (count % 1000 === 0) project.write({ [`${folder.slice(project.root.length)}/0`]: "" });
    else linkSync(`${folder}/0`, `${folder}/${count}`);
  }
}

test.each([
  ["a manifest of over 2 MB", { "xcaf/a.xcaf": agent("a", "", "x".repeat(2 * MB)) }],
  ["a manifest of 4 GB", { "xcaf/a.xcaf": "" }, ({ at }) => truncateSync(at("xcaf/a.xcaf"), 4096 * MB)],
  ["an artifact of over 50 MB", skill, ({ at }) => truncateSync(at("xcaf/skills/s/data/big"), 50 * MB + 1)],
  ["over 100,000 source files", {}, manyFiles],
  ["11 levels of blueprints", blueprints(11)],
  ["11 levels of bases", bases(11)],
  [
    "aliases of aliases",
    settings(`agent:\n${times(30, (n) => `  k${n}: &k${n} [${n ? `*k${n - 1}, *k${n - 1}` : "x"}]`)}`),
  ],
  ["a megabyte of brackets", settings(`agent: ${"[".repeat(MB / 2)}${"]".repeat(MB / 2)}`)],
  ["a list of a million entries", settings(`agent: [${"a,".repeat(1_000_000)}]`)],
  ["variables 11 deep", variables(11, 1)],
  ["variables that expand to gigabytes", variables(9, 20)],
])("%s is refused", async (_, files, prepare = () => {}) => {
  const project = onDisk({ ...simple(), ...files });
  prepare(project);
  const { code, stdout } = await capped(project);
  expect([code, JSON.parse(stdout).diagnostics[0].code, project.has("CLAUDE.md")]).toEqual([
    1,
    "LIMIT_EXCEEDED",
    false,
  ]);
});

test.each([
  ["a body of nearly 2 MB", { "xcaf/a.xcaf": agent("a", "", "word \n".repeat(349_000)) }],
  ["a body of blank space", { "xcaf/a.xcaf": agent("a", "", `a${" ".repeat(2_000_000)}b`) }],
  ["a header with a description of nearly 2 MB", settings(`description: ${"a ".repeat(1_000_000)}`)],
  ["a header with 5,000 keys", settings(`env:\n${times(5000, (n) => `  K${n}: v`)}`)],
  ["20,000 variables", { "xcaf/project.vars": times(20_000, (n) => `v${n} = "x"`) }],
  ["an artifact of 50 MB", skill, ({ at }) => truncateSync(at("xcaf/skills/s/data/big"), 50 * MB)],
  ["10 levels of blueprints", blueprints(10)],
  ["10 levels of bases", bases(10)],
  ["variables 10 deep", variables(9, 1)],
])("%s is applied, twice", async (_, files, prepare = () => {}) => {
  const project = onDisk({ ...simple(), ...files });
  prepare(project);
  for (const state of ["changed", "unchanged"]) {
    const { code, stdout } = await capped(project);
    expect([code, JSON.parse(stdout.trim().split("\n").at(-1)).files]).toEqual([0, state]);
  }
});

test.each([
  ["90,000 unknown keys", settings(times(90_000, (n) => `k${n}: ~`))],
  ["90,000 brackets", settings(`agent: ${"[".repeat(90_000)}${"]".repeat(90_000)}`)],
  ["50,000 documents", { "xcaf/s.xcaf": times(50_000, () => "kind: mcp\nversion: 2\n", "---\n") }],
  ["a million blank lines", { "xcaf/s.xcaf": `${" \n".repeat(1_000_000)}kind` }],
  ["an unclosed quote", settings(`description: "${"a\n".repeat(1_000_000)}`)],
  [
    "a blueprint of 90,000 unknown rules",
    { "xcaf/b.xcaf": head("blueprint", "b", `rules: [${times(90_000, (n) => `r${n}`, ",")}]`) },
  ],
])("%s ends in a diagnostic", async (_, files) => {
  const { code, stdout } = await capped(onDisk({ ...simple(), ...files }));
  expect([code, JSON.parse(stdout).diagnostics.at(-1).file]).toEqual([1, Object.keys(files)[0]]);
});
