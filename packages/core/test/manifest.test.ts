import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { agent, build, codes, documents, head, inputOf, names, withBody } from "./helpers.js";

describe("files as people save them", () => {
  const clean = agent("dev", "tools: [Read, Grep]\nreadonly: true\nmax-turns: 3", "Première ligne.\n\n第二行");

  test.each(
    Object.entries({
      clean,
      CRLF: clean.replaceAll("\n", "\r\n"),
      BOM: `\ufeff${clean}`,
      "unquoted version": clean.replace('"1.0"', "1.0"),
      yes: clean.replace("true", "yes"),
      True: clean.replace("true", "True"),
      "quoted number": clean.replace("3", '"3"'),
      "comma string": clean.replace("[Read, Grep]", "Read, Grep"),
      "block list": clean.replace(" [Read, Grep]", "\n  - Read\n  - Grep"),
      "spaces after ---": clean.replaceAll("---\n", "---  \n"),
      "a blank line and a comment first": `\n# note\n${clean}`,
      "no final newline": clean.trimEnd(),
      "a key with no value": clean.replace("readonly", "model:\nreadonly"),
    }),
  )("%s", (_, text) => {
    const [read] = inputOf({ "dev.xcaf": text }).agents;
    expect(read).toMatchObject({
      tools: ["Read", "Grep"],
      readonly: true,
      "max-turns": 3,
      body: "Première ligne.\n\n第二行",
    });
    expect(read.model).toBeUndefined();
  });

  test("a string field keeps a scalar's text, and a free-form one its type", () => {
    const { mcp } = inputOf({ "m.xcaf": head("mcp", "007", "args: [1.10, no]\nnative: {alpha: {n: 1.5, on: true}}") });
    expect(mcp[0]).toMatchObject({ name: "007", args: ["1.10", "no"], native: { n: 1.5, on: true } });
  });

  test("a comma string is not split inside braces or parentheses", () => {
    const { skills } = inputOf({
      "s.xcaf": head("skill", "s", 'paths: "*.{ts,tsx}, docs/**"\nallowed-tools: Bash(a, b)'),
    });
    expect(skills[0]).toMatchObject({ paths: ["*.{ts,tsx}", "docs/**"], "allowed-tools": ["Bash(a, b)"] });
  });

  test("anchors and merge keys work", () => {
    const text = 'kind: global\nversion: "1.0"\nmcp:\n  a: &a {command: node}\n  b: {<<: *a, args: [x]}\n';
    expect(inputOf({ "g.xcaf": text }).mcp[1]).toMatchObject({ name: "b", command: "node", args: ["x"] });
  });
});

describe("documents and bodies", () => {
  test.each(["", "---\n"])("bodyless documents share a file that starts with %j", (start) => {
    const text = `${start}${head("mcp", "a")}---\n# the second\n${head("mcp", "b")}---\nname: c\nkind: mcp\nversion: 1.0\n---\n`;
    expect(names(inputOf({ "all.xcaf": text }).mcp)).toEqual(["a", "b", "c"]);
  });

  test("a body may hold rules and YAML, and a header a `---` in mid-line", () => {
    const body = "Note: read this.\n\n---\nkind: rule\n---\nEnd";
    const [rule] = inputOf({ "r.xcaf": withBody("rule", "r", body, "description: a ---") }).rules;
    expect(rule).toMatchObject({ description: "a ---", body });
  });

  test("a second header at the top of a body is dropped, with a warning", () => {
    const { text, warnings } = build({ "a.xcaf": agent("a", "", "---\nname: pasted\n---\nText") });
    expect([text[".alpha/agents/a.md"], codes(warnings)]).toEqual(["Text\n", ["BODY_IGNORED"]]);
  });

  test.each([
    ["xcaf/rules/style.xcaf", "rules", "style"],
    ["xcaf/rules/style/style.xcaf", "rules", "style"],
    ["xcaf/rules/go/style/rule.xcaf", "rules", "go/style"],
    ["xcaf/contexts/main/context.xcaf", "contexts", "main"],
    ["xcaf/commands/db/reset.xcaf", "commands", "db/reset"],
    ["xcaf/skills/build/skill.xcaf", "skills", "build"],
  ])("%s implies its kind and name, and keeps its body", (path, list, name) => {
    expect(inputOf({ [path]: '---\nversion: "1.0"\n---\nBody' })[list]).toMatchObject([{ name, body: "Body" }]);
  });
});

describe("bad input is located, and has a remedy", () => {
  const bomb = Array.from({ length: 9 }, (_, i) => `  k${i}: &k${i} [${Array(9).fill(i ? `*k${i - 1}` : "x")}]`).join(
    "\n",
  );

  test.each([
    ["YAML_SYNTAX", head("rule", "r", "description: a: b"), 4, /quote/],
    ["YAML_SYNTAX", head("mcp", "m", "env:\n\tA: b"), 5, /spaces/],
    ["YAML_SYNTAX", head("rule", "r", "name: again"), 4, /Remove/],
    ["YAML_SYNTAX", head("rule", "r", "paths: **/*.go"), 4, /[Qq]uote/],
    ["NOT_A_MANIFEST", `${head("rule", "r")}---\nA body.`, 6, /starts with `---`/],
    ["KIND_UNKNOWN", head("agnet", "a"), 1, /Did you mean "agent"/],
    ["KIND_MISSING", 'version: "1.0"\nname: x', 1, /kind: /],
    ["KEY_UNKNOWN", agent("a", "maxTurns: 3"), 6, /Did you mean "max-turns"/],
    ["KEY_UNKNOWN", head("settings", "s", "permissions:\n  alow: [Read]"), 5, /Did you mean "allow"/],
    ["KEY_UNKNOWN", head("rule", "r", "__proto__: {a: b}"), 4, /Use one of/],
    ["KEY_MISSING", head("agent", "a", 'description: " "'), 4, /description/],
    ["KEY_MISSING", "kind: rule\nname: r", 1, /version/],
    ["KEY_MISSING", head("rule", "r", "activation: path-glob"), 4, /paths/],
    ["VERSION_UNSUPPORTED", "kind: rule\nversion: 2.0\nname: r", 2, /1\.0/],
    ["VALUE_INVALID", agent("a", "max-turns: many"), 6, /10/],
    ["VALUE_INVALID", agent("a", "readonly: maybe"), 6, /true/],
    ["VALUE_INVALID", head("rule", "r", "description: [a]"), 4, /quote/],
    ["VALUE_INVALID", head("rule", "r", "activation: allways"), 4, /Did you mean "always"/],
    ["VALUE_INVALID", head("hooks", "h", "events:\n  PreTooluse: []"), 5, /Did you mean "PreToolUse"/],
    [
      "VALUE_INVALID",
      head("hooks", "h", "events:\n  Stop:\n    - hooks:\n        - url: http://a.example"),
      7,
      /https/,
    ],
    ["VALUE_INVALID", head("settings", "s", "permissions:\n  deny: [Bsh(rm)]"), 5, /Did you mean "Bash"/],
    ["VALUE_INVALID", head("workflow", "w", "steps:\n  - name: idle"), 5, /instructions/],
    ["NAME_INVALID", head("rule", "../../up"), 3, /Rename/],
    ["NAME_INVALID", head("skill", "a/b"), 3, /Rename/],
    ["NAME_INVALID", head("rule", "/etc/rule"), 3, /Rename/],
    ["NAME_INVALID", head("blueprint", "Upper"), 3, /Rename/],
    ["PATH_UNSAFE", withBody("context", "c", "x", "path: ../up"), 5, /inside/],
    ["PATH_UNSAFE", head("rule", "r", "output: {alpha: .git/config}"), 4, /inside/],
    ["PATH_UNSAFE", head("skill", "s", "artifacts: [../../secrets]"), 4, /inside/],
    ["TARGET_UNKNOWN", head("rule", "r", "except: [alhpa]"), 4, /Did you mean "alpha"/],
    ["TARGET_UNKNOWN", head("project", "p", "targets: [betta]"), 4, /Did you mean "beta"/],
    ["RESOURCE_UNKNOWN", agent("a", "skills: [nope]"), 6, /define/],
    ["BODY_NOT_ALLOWED", withBody("project", "p", "Text"), 7, /context/],
    ["DEFINED_TWICE", documents(head("mcp", "m"), head("mcp", "m")), 8, /Rename/],
    ["CIRCULAR", head("settings", "s", "agent: &a [*a]"), 4, /Remove/],
    ["LIMIT_EXCEEDED", head("settings", "s", `agent:\n${bomb}`), 1, /variables/],
    ["LIMIT_EXCEEDED", head("settings", "s", `agent: ${"[".repeat(150)}${"]".repeat(150)}`), 4, /Flatten/],
  ])("%s in %j", (code, text, line, remedy) => {
    const { errors, files } = build({ "bad.xcaf": text });
    const source = text.split("\n")[line - 1];
    expect(errors[0]).toMatchObject({ code, file: "bad.xcaf", line, source, remedy: expect.stringMatching(remedy) });
    expect(files).toEqual([]);
  });

  test("the column points at the value", () => {
    expect(
      build({ "a.xcaf": agent("a", "skills: [${var.x}, nope]"), "xcaf/project.vars": "x = nope" }).errors,
    ).toMatchObject([{ column: 10 }, { column: 20 }]);
  });

  test("UTF-16 and a file past 2 MB are refused by name", () => {
    const files = {
      "a.xcaf": Buffer.from(`\ufeff${agent("a")}`, "utf16le"),
      "b.xcaf": agent("b", "", "x".repeat(2 ** 21)),
    };
    expect(build(files).errors).toMatchObject([
      { code: "NOT_UTF8", file: "a.xcaf" },
      { code: "LIMIT_EXCEEDED", file: "b.xcaf" },
    ]);
  });

  test("one run reports every fault, and none that only follows from another", () => {
    const { errors } = build({
      "a.xcaf": agent("a", "colour: red\nmax-turns: x"),
      "b.xcaf": head("rule", "b", "description: a: b"),
      "c.xcaf": head("blueprint", "c", "agents: [a]\nrules: [b]\nskills: [missing]"),
    });
    expect(codes(errors).sort()).toEqual(["KEY_UNKNOWN", "RESOURCE_UNKNOWN", "VALUE_INVALID", "YAML_SYNTAX"]);
  });

  test("no damage to a manifest makes the compiler throw", () => {
    const sound = agent("a", "tools: [Read]\nhooks:\n  Stop:\n    - hooks: [{command: x}]\nnative: {alpha: {k: v}}");
    const junk = fc.constantFrom(
      ..."*&!|>[]{}:,-?#\"'%@\t\n ",
      "<<: ",
      "---\n",
      "${var.x}",
      "${agent.a.tools}",
      "!!binary ",
      "!!set ",
      "~",
    );
    const edits = fc.array(fc.tuple(fc.nat(sound.length), fc.nat(12), junk), { maxLength: 4 });
    fc.assert(
      fc.property(edits, (all) => {
        const text = all.reduce((rest, [at, cut, put]) => rest.slice(0, at) + put + rest.slice(at + cut), sound);
        const { errors, files, warnings } = build({ "a.xcaf": text });
        expect(errors.length + warnings.length + files.length).toBeGreaterThan(0);
      }),
      { seed: 1, numRuns: 1500 },
    );
  });
});
