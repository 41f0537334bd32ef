import { readFrontmatter } from "@xcaf/core/internal";
import { verify } from "@xcaf/probe";
import { expect, test } from "vitest";
import picomatch from "../../core/node_modules/picomatch/posix.js";
import { withoutCode } from "../src/verify/disarm.js";
import { matcherFor } from "../src/verify/match.js";
import { samplePath } from "../src/verify/session.js";
import { codes, toyProject, withBody } from "./helpers.js";

const long = Array.from({ length: 40 }, (_, line) => `Sentence number ${line} says something.`).join("\n");

test("verify reports once, twice, cut and missing from the files as they are", async () => {
  const rules = { gone: "This rule gets deleted.", halved: long, doubled: "This rule gets copied." };
  const project = toyProject(
    "sound",
    Object.fromEntries(Object.entries(rules).map(([name, text]) => [`${name}.xcaf`, withBody("rule", name, text)])),
  );
  expect(codes((await verify(project.options)).diagnostics)).toEqual(["NOT_APPLIED"]);
  await project.switchTo();
  expect((await verify(project.options)).ok).toBe(true);
  project.remove(".toy/rules/gone.md");
  project.write({ ".toy/rules/halved.md": long.slice(0, 500), ".toy/rules/mine.md": rules.doubled });
  project.link("loop", ".").link("outside", "/usr");
  const { ok, resources } = await verify(project.options);
  expect([
    ok,
    ...resources.filter(({ kind }) => kind !== "agent").map(({ name, status }) => `${name} ${status}`),
  ]).toEqual([false, "main once", "doubled twice", "gone missing", "halved cut"]);
  expect(resources.find(({ name }) => name === "halved").cutAt).toMatch(/^says something Sentence number 15 /);
});

test.each([
  ["escaped and rewrapped", 'Use <b> & "q"\n here', "Use &lt;b&gt; &amp; &quot;q&quot; here", "", "once"],
  [
    "with an import and a comment",
    "First part.\n@docs/a.md\n<!-- no -->Second part.",
    "First part. IMPORTED Second part.",
    "",
    "once",
  ],
  ["that the runtime says by itself", "Be brief.", "Be brief.", "Be brief.", "missing"],
  ["that the runtime says too", "Be brief.", "Be brief. Be brief.", "Be brief.", "once"],
  ["that repeats itself", "Again. ".repeat(100), "Again. ".repeat(100), "", "once"],
  [
    "whose links were rebased",
    "See [it](a.md) now.\n[b]: b.md",
    "See [it](../docs/a.md) now.\n[b]: ../b.md",
    "",
    "once",
  ],
  [
    "with placeholders",
    "Fix $ARGUMENTS[1] in v$1, by !`date` today.",
    "Fix {{args}} in v2, by !{date} today.",
    "",
    "once",
  ],
  ["in another script", "关键规则", "关键规则 关键规则", "", "twice"],
])("a text %s", (_, text, sent, baseline, status) => {
  expect(matcherFor({ request: sent, control: baseline, texts: [text] })(text).status).toBe(status);
});

test.each([
  ["is the start of a word in a description that is not sent", "Work.", "Works.", "Work.", "once"],
  ["is the start of a word in a description that is", "Work.", "Works.", "Works.", "missing"],
  ["is part of a text that is not sent", "Be brief.", "Be brief, and be kind.", "Be brief.", "once"],
  ["is part of a text that is sent too", "Be brief.", "Be brief, or go.", "Be brief, or go. Be brief.", "once"],
  ["is part of a text that is sent alone", "Be brief.", "Be brief, or go.", "Be brief, or go.", "missing"],
  ["is part of a text that is sent twice", "Go.", "Go home.", "Go home. Go home. Go.", "once"],
  ["is its own description", "Reviews code.", "Reviews code.", "Reviews code.", "once"],
  ["is sent twice beside a longer one", "Go.", "Go home.", "Go. Go home. Go.", "twice"],
])("a text that %s", (_, text, other, request, status) => {
  expect(matcherFor({ request, control: "", texts: [text, other] })(text).status).toBe(status);
});

test("words that the runtime says only in the control are not taken off", () => {
  const control = "You are the main agent of this session. Work in small steps, and say what you did.";
  expect(matcherFor({ request: "You are a helper.\nWork.", control, texts: ["Work."] })("Work.").status).toBe("once");
});

test("verify finds an agent whose prompt is part of its description", async () => {
  const project = toyProject("sound", {
    "xcaf/agents/worker.xcaf": withBody("agent", "worker", "Work.", "description: Works. Work hard."),
  });
  await project.switchTo();
  expect((await verify(project.options)).resources).toMatchObject([{ status: "once" }, { status: "once" }]);
});

test.each(["src/**", "**/*.{ts,tsx}", "*.go", "a/?/[bc]*.md", "docs/a.md"])("a path is made up for %s", (glob) => {
  expect(picomatch(glob)(samplePath(glob))).toBe(true);
});

test.each([
  "name: a\nhooks:\n  Stop: [{hooks: [{command: run}]}]\n",
  'name: a\r\n"mcpServers": [{x: {command: run}}]\r\n',
  "{name: a, mcp_servers: {x: {command: run}}}\n",
])("the header %j loses what would run", (header) => {
  expect(readFrontmatter(withoutCode(`---\n${header}---\nBody`).replaceAll("\r", ""))).toEqual({
    header: { name: "a" },
    body: "Body",
  });
});

test("a header that is not YAML loses its hooks too", () => {
  expect(withoutCode("---\ndescription: a: b\nhooks:\n  Stop: []\n---\n")).not.toMatch(/^hooks/m);
});

test("an agent loses the program that would do its work", () => {
  const agent = "---\nname: a\nexecutor: {kind: acp, command: run-me}\n---\nBody";
  expect(withoutCode(agent)).toBe("---\nname: a\n---\nBody");
});
