// A package's README is all that a visitor to npm sees, so each has to stand alone, and its examples have to work.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { onDisk, repository, xcaf } from "./support/cli.js";

const read = (...path) => readFileSync(join(repository, ...path), "utf8");
const folders = ["apps/cli", ...readdirSync(join(repository, "packages")).map((name) => `packages/${name}`)];
const packages = folders.map((folder) => ({
  name: JSON.parse(read(folder, "package.json")).name,
  readme: existsSync(join(repository, folder, "README.md")) ? read(folder, "README.md") : "",
}));

const CODE_BLOCK = /^```(\w+)\n([\s\S]*?)^```/gm;
const blocksIn = (markdown) => [...markdown.matchAll(CODE_BLOCK)].map(([, language, text]) => ({ language, text }));
const sectionOf = (markdown, title) => markdown.split(/^## /m).find((part) => part.startsWith(`${title}\n`)) ?? "";
const isInternal = (readme) => readme.includes("no public API");

/** Runs a module in an empty folder, and returns what it logs. */
async function outputOf(code) {
  const project = onDisk({ "../example.mjs": code }, "project");
  const startedIn = process.cwd();
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  // With no PATH, an example cannot start a runtime that this machine happens to have.
  vi.stubEnv("PATH", project.root);
  process.chdir(project.root);
  onTestFinished(() => {
    process.chdir(startedIn);
    vi.unstubAllEnvs();
    log.mockRestore();
  });
  await import(project.at("../example.mjs"));
  return log.mock.calls.map((values) => format(...values)).join("\n");
}

describe.each(packages)("the README of $name", ({ name, readme }) => {
  const blocks = blocksIn(readme);

  test("says what the package is, how to install it, and gives an example", () => {
    const [title, opening] = readme.split("\n\n");
    expect(title).toBe(`# ${name}`);
    expect(opening).toMatch(/^\w.*xcaf|^xcaf/s);
    const installed = sectionOf(readme, "Install").match(/(?<=npm install .*)@xcaf\/[\w-]+/g);
    expect(installed).toContain(isInternal(readme) ? "@xcaf/cli" : name);
    expect(blocksIn(sectionOf(readme, "Example"))).not.toEqual([]);
  });

  test("has no relative link, which would lead nowhere on npm", () => {
    expect(readme.replace(CODE_BLOCK, "").match(/\]\((?!https:|#)[^)]*\)/g)).toBeNull();
  });

  for (const [index, { language, text }] of blocks.entries()) {
    if (language === "js") {
      test("has a program that prints the text below it", async () => {
        expect(blocks[index + 1]?.language).toBe("text");
        expect((await outputOf(text)).trim()).toBe(blocks[index + 1].text.trim());
      });
    }
    if (language === "console") {
      test("has commands that work in an empty folder", async () => {
        const project = onDisk({});
        for (const line of text.trim().split("\n")) {
          expect(await xcaf(project, line.replace("$ xcaf ", "")), line).toMatchObject({ code: 0 });
        }
      });
    }
  }
});

test("the runner's example installs the runner", async () => {
  const project = onDisk({
    "project.xcaf": 'kind: project\nversion: "1.0"\nname: shop\ntargets: [codex]\n',
    "xcaf/hooks/default/hooks.xcaf": blocksIn(sectionOf(read("packages/runner/README.md"), "Example"))[0].text,
  });
  expect(await xcaf(project, "apply")).toMatchObject({ code: 0 });
  expect(project.has(".codex/xcaf-runner/run.cjs")).toBe(true);
  expect(project.read(".codex/xcaf-runner/hooks.json")).toContain("Open a pull request instead.");
});
