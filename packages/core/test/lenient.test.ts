import { describe, expect, test } from "vitest";
import { readMarkdown } from "../src/import/lenient.js";

describe("a header as people write it", () => {
  test.each([
    ["paths: **/*.go,**/go.mod", { paths: "**/*.go,**/go.mod" }],
    ["tools: *\nmodel: opus", { tools: "*", model: "opus" }],
    ["description: Use when: a test fails\\n now", { description: "Use when: a test fails\\n now" }],
    ["argument-hint: [fast] <file>", { "argument-hint": "[fast] <file>" }],
    ["argument-hint: [issue]", { "argument-hint": "[issue]" }],
    ["description: Close issue #12 politely", { description: "Close issue #12 politely" }],
    ["description: >-\n  Two\n  lines # kept\nglobs:", { description: "Two lines # kept", globs: null }],
    ["paths:\n  - **/*.ts\n  - src/**\n# note\nname: x", { paths: ["**/*.ts", "src/**"], name: "x" }],
  ])("%j", (yaml, header) =>
    expect(readMarkdown(`\ufeff---\r\n${yaml}\r\n---\r\nBody\r\n`)).toEqual({ header, body: "Body" }),
  );
});
