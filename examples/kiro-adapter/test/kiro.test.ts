import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { conformance } from "@xcaf/adapter-kit/testing";
import { expect, test } from "vitest";
import { head, onDisk, simple, withBody, xcaf } from "../../../tests/support/cli.js";
import kiro from "../src/index.js";

conformance(test, kiro);

test("works as a target, beside a built-in whose AGENTS.md it reads", async () => {
  const folder = fileURLToPath(new URL("..", import.meta.url));
  const project = onDisk({
    ...simple(),
    "project.xcaf": head("project", "p", `targets: [kiro, codex]\nadapters: [${JSON.stringify(folder)}]`),
    "xcaf/rules/go.xcaf": withBody("rule", "go", "Go", 'paths: ["**/*.go"]'),
  });
  expect(await xcaf(project, "apply")).toMatchObject({ code: 0, stderr: "" });
  expect(project.outputs()).toEqual({
    "AGENTS.md": "Hello\n",
    "AGENTS.override.md": expect.stringMatching(/^Hello\n[\s\S]*Go/),
    ".kiro/steering/go.md": '---\ninclusion: fileMatch\nfileMatchPattern: ["**/*.go"]\n---\n\nGo\n',
  });
});

test("is under 150 lines, and imports only the kit", () => {
  const source = readFileSync(new URL("../src/index.ts", import.meta.url), "utf8");
  expect(source.split("\n").length).toBeLessThan(150);
  expect(source.match(/from "[^"]+"/g)).toEqual(['from "@xcaf/adapter-kit"']);
});
