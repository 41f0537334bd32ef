import { describe, expect, test } from "vitest";
import { agent, alpha, beta, build, codes, head, inputOf, withBody } from "./helpers.js";

const bodyWith = (body, vars = "", more = {}, options = {}) =>
  inputOf({ "r.xcaf": withBody("rule", "r", body), "xcaf/project.vars": vars, ...more }, options).rules[0].body;

describe("variables", () => {
  test("rank from project.vars up to project.vars.local", () => {
    const more = { "xcaf/project.alpha.vars": "c = target\nd = target", "xcaf/project.vars.local": "d = local" };
    const sources = { varFile: { path: "ci.vars", content: "b = flag\nc = flag\nd = flag" } };
    const body = "${var.a} ${var.b} ${var.c} ${var.d}";
    expect(bodyWith(body, "a = base\nb = base\nc = base\nd = base", more, { sources })).toBe("base flag target local");
  });

  test("differ by target", () => {
    const files = {
      "a.xcaf": agent("a", "", "${var.who}"),
      "xcaf/project.alpha.vars": "who = A",
      "xcaf/project.b2.vars": "who = B",
    };
    expect(build(files, { adapters: [alpha, beta] }).text).toEqual({
      ".alpha/agents/a.md": "A\n",
      ".beta/agents/a.md": "B\n",
    });
  });

  test.each([
    ['x = "a # b" # note', "a # b"],
    ["x = plain # note", "plain"],
    ["x = 1.10", "1.10"],
    ["x =", ""],
    ["x = **/*.ts", "**/*.ts"],
    ["x = Note: a=b", "Note: a=b"],
    ["x = [a, b]", "[a, b]"],
    ["x = $& $1", "$& $1"],
    ["\ufeff# comment\r\n x = é \r\n", "é"],
    ["y = in\nx = ${var.y}ner", "inner"],
    ["x = $${var.y}", "${var.y}"],
  ])("%j gives %j", (vars, value) => expect(bodyWith("<${var.x}>", vars)).toBe(`<${value}>`));

  test("a value is text in a header, whatever it holds", () => {
    const vars = 'x = "a: b\\nreadonly: true # c"';
    const [read] = inputOf({ "a.xcaf": agent("a", "color: ${var.x}"), "xcaf/project.vars": vars }).agents;
    expect([read.color, read.readonly]).toEqual(["a: b\nreadonly: true # c", undefined]);
  });

  test("a token may stand for a list, a list entry, a number, a flag or a name", () => {
    const header =
      "tools: ${var.list}\ndisallowed-tools: [${var.list}, Bash]\nmax-turns: ${var.n}\nreadonly: ${var.flag}";
    const vars = "list = [Read, Grep]\nn = 4\nflag = true\nname = dev";
    expect(inputOf({ "a.xcaf": agent("${var.name}", header), "xcaf/project.vars": vars }).agents[0]).toMatchObject({
      name: "dev",
      tools: ["Read", "Grep"],
      "disallowed-tools": ["Read", "Grep", "Bash"],
      "max-turns": 4,
      readonly: true,
    });
  });

  test("other shapes are left alone, and $${ escapes", () => {
    expect(bodyWith("${HOME} ${user.profile.name} $${var.x} $${agent.a.b}")).toBe(
      "${HOME} ${user.profile.name} ${var.x} ${agent.a.b}",
    );
  });

  const laughs = Array.from({ length: 9 }, (_, i) => `v${i} = ${(i ? `\${var.v${i - 1}}` : "").repeat(20)}`).join("\n");
  test.each([
    ["VARIABLE_UNKNOWN", ""],
    ["CIRCULAR", "x = ${var.y}\ny = a${var.x}"],
    ["VARS_SYNTAX", "x = 1\njust words"],
    ["LIMIT_EXCEEDED", `${laughs}\nx = \${var.v8}`],
  ])("%s", (code, vars) => {
    const { errors } = build({ "r.xcaf": withBody("rule", "r", "one\ntwo ${var.x}"), "xcaf/project.vars": vars });
    expect(errors).toMatchObject([
      code === "VARS_SYNTAX" ? { code, line: 2 } : { code, file: "r.xcaf", line: 8, column: 5 },
    ]);
  });
});

describe("the environment", () => {
  const project = { "project.xcaf": head("project", "p", "allowed-env-vars: [TEAM, TOKEN]") };
  const sources = { env: { TEAM: "core", TOKEN: "s3cret", OTHER: "x" } };

  test("is read for the names that are allowed", () =>
    expect(bodyWith("${env.TEAM}", "", project, { sources })).toBe("core"));

  test("is refused for others, and when unset", () => {
    const rule = { "r.xcaf": withBody("rule", "r", "${env.OTHER} ${env.TEAM}") };
    expect(codes(build({ ...project, ...rule }, { sources: { env: { OTHER: "x" } } }).errors)).toEqual([
      "ENV_NOT_ALLOWED",
      "ENV_UNSET",
    ]);
  });

  test("is never read for an MCP server, even when allowed or reached through a variable", () => {
    const server = "{command: x, args: [${env.TOKEN}], env: {A: '${var.t}'}}";
    const files = {
      ...project,
      "xcaf/project.vars": "t = Bearer ${env.TOKEN}",
      "m.xcaf": head("mcp", "m", "env: {A: '${var.t}', B: '${env.UNLISTED}'}"),
      "a.xcaf": agent("a", `mcp-servers: {inline: ${server}}`),
      "s.xcaf": head("settings", "default", `mcp-servers: {other: ${server}}`),
    };
    const input = inputOf(files, { sources });
    expect(input.mcp[0].env).toEqual({ A: "Bearer ${env.TOKEN}", B: "${env.UNLISTED}" });
    expect(JSON.stringify(input)).not.toContain("s3cret");
  });
});

describe("references", () => {
  const base = { "base.xcaf": agent("base", "tools: [Read, Grep]\nmodel: fast") };

  test("read another resource's field, in headers and bodies, and splice lists", () => {
    const files = {
      ...base,
      "a.xcaf": agent(
        "a",
        "tools: [${agent.base.tools}, Bash]\nmodel: ${agent.base.model}",
        "${agent.base.description}",
      ),
    };
    expect(inputOf(files).agents[0]).toMatchObject({
      tools: ["Read", "Grep", "Bash"],
      model: "fast",
      body: "About base.",
    });
  });

  test.each([
    ["${agent.bsae.model}", "REFERENCE_INVALID", /Did you mean "base"/],
    ["${agent.base.modle}", "REFERENCE_INVALID", /Did you mean "model"/],
    ["a ${agent.base.tools}", "REFERENCE_INVALID", /stand alone/],
    ["${agent.a.color}", "CIRCULAR", /Remove/],
  ])("%s is refused", (token, code, remedy) => {
    const { errors } = build({ ...base, "a.xcaf": agent("a", `color: ${token}`) });
    expect(errors).toMatchObject([{ code, line: 6, remedy: expect.stringMatching(remedy) }]);
  });
});
