import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { onDisk, xcaf } from "../../../tests/support/cli.js";

const archive = process.env.XCAF_REAL_CORPUS;
const listing = archive ? execFileSync("tar", ["-tzf", archive], { encoding: "utf8", maxBuffer: 1e8 }) : "";
const repositories = [...new Set(listing.match(/[^/\n]+\+[^/\n]+(?=\/)/g) ?? [])];

// What follows judges meaning with none of the code under test.
const words = (value) =>
  `${value}`
    .split(/[\s,"'[\]]+/)
    .filter(Boolean)
    .join(" ");

function markdownOf(text) {
  const [, header = "", body] = /^(?:---\n([\s\S]*?)^---$)?([\s\S]*)$/m.exec(text);
  const keys = header.split(/^(?=[\w-]+:)/m).flatMap((chunk) => {
    const [, key, written] = /^([\w-]+):([\s\S]*)$/.exec(chunk) ?? [];
    let value = written;
    try {
      if (!/^ [^"'].* #/.test(written)) value = parseYaml(chunk, { logLevel: "error" })[key];
    } catch {}
    return key && value !== null
      ? [[key, words(typeof value === "object" && !Array.isArray(value) ? JSON.stringify(sorted(value)) : value)]]
      : [];
  });
  return { keys: Object.fromEntries(keys), body: body.trim() };
}

function sorted(value, key) {
  if (typeof value !== "object" || value === null) return typeof value === "string" ? value.trim() : value;
  if (Array.isArray(value)) {
    const items = value.map((item) => sorted(item));
    return key === "args" ? items : [...new Set(items.map((item) => JSON.stringify(item)))].sort();
  }
  const entries = Object.keys(value)
    .sort()
    .map((name) => [name, sorted(value[name], name)]);
  return Object.fromEntries(
    entries.filter(
      ([name, inner]) => !["$schema", "version"].includes(name) && !["[]", "{}"].includes(JSON.stringify(inner)),
    ),
  );
}

function meaningOf(path) {
  const text = readFileSync(path, "utf8");
  if (/\.(json|toml)$/.test(path)) return sorted((path.endsWith(".json") ? JSON.parse : parseToml)(text));
  return /\.mdc?$|rules$/.test(path) ? markdownOf(text) : [text, statSync(path).mode & 0o100];
}

const filesIn = (root, folder = "") =>
  readdirSync(`${root}/${folder}`).flatMap((name) => {
    const stat = statSync(`${root}/${folder}${name}`, { throwIfNoEntry: false });
    return stat?.isDirectory() ? filesIn(root, `${folder}${name}/`) : stat ? [folder + name] : [];
  });

describe.skipIf(!archive)("a repository of hand-written config", () => {
  test.each(repositories)("%s", async (name) => {
    const unpacked = onDisk({});
    execFileSync("tar", ["-xzf", archive, "-C", unpacked.root]);
    const root = unpacked.at(name);
    const project = { ...unpacked, root };
    const originals = filesIn(root).filter((path) => /(^|\/)(\.|(AGENTS|CLAUDE|GEMINI)\.md$)/.test(path));
    const bytes = () => originals.map((path) => readFileSync(`${root}/${path}`, "latin1"));
    const before = bytes();

    const imported = await xcaf(project, "import --json");
    const { leftAlone, passedThrough } = JSON.parse(imported.stdout);
    expect(imported.code).toBe(0);
    expect(JSON.parse((await xcaf(project, "apply --json")).stdout.trim().split("\n").at(-1))).toMatchObject({
      ok: true,
      changes: [],
    });
    expect(JSON.parse((await xcaf(project, "import --json")).stdout)).toMatchObject({ ok: true, changes: [] });
    expect(bytes()).toEqual(before);
    const isResource = (path) =>
      /SKILL\.md$|\.mdc$|\/(agents?|commands|\.claude\/rules)\/.*(?<!README|development-rules)\.(md|toml)$|mcp\.json$|hooks\.json$|settings\.json$/.test(
        path,
      );
    expect(
      [...leftAlone.filter(({ why }) => !why.includes("same file")), ...passedThrough].filter(({ path }) =>
        isResource(path),
      ),
    ).toEqual([]);

    const empty = onDisk({});
    for (const source of ["project.xcaf", "xcaf"]) cpSync(`${root}/${source}`, empty.at(source), { recursive: true });
    expect((await xcaf(empty, "apply")).code).toBe(0);
    const expected = originals.filter((path) => !leftAlone.some((file) => file.path === path));
    expect(expected.filter((path) => !existsSync(empty.at(path)))).toEqual([]);
    for (const path of expected) {
      const original = meaningOf(`${root}/${path}`);
      for (const [file, key] of leftAlone.map((each) => each.path.split("#"))) if (file === path) delete original[key];
      expect(meaningOf(empty.at(path)), path).toEqual(original);
    }
  });
});
