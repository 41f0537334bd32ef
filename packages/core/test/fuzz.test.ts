import fc from "fast-check";
import { expect, test } from "vitest";
import { readMarkdown } from "../src/import/lenient.js";
import { parseFlatYaml } from "../src/manifest/flat-yaml.js";
import { readFrontmatter } from "../src/manifest/frontmatter.js";
import { positionAt } from "../src/manifest/position.js";
import { parseAnyYaml } from "../src/manifest/yaml.js";
import { parseVariables } from "../src/variables/vars-file.js";
import { build } from "./helpers.js";

const soupOf = (pieces, maxLength = 5) =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((all) => all.join(""));
const MARKS = [
  ..."#:-*&!|>'\"%@`[]{},?\\=~. \t\0\u0085\u00a0\u2003\u2028\u3000\ufeff😀",
  ": ",
  " #",
  "---",
  "${var.a}",
];
const WORDS = ["a", "b c", "é", "日本", "true", "False", "null", "yes", "1", "1.0", "007", "1e3", "0x1f", ".inf"];
const scalar = fc.oneof(
  { weight: 8, arbitrary: fc.constantFrom(...WORDS) },
  { weight: 2, arbitrary: soupOf([...MARKS, ...WORDS], 3).map((text) => `a${text}`) },
  soupOf([...MARKS, ...WORDS], 3),
  fc.tuple(fc.constantFrom("'", '"'), soupOf([...MARKS, ...WORDS], 3)).map(([quote, text]) => quote + text + quote),
);
const KEYS = ["name", "description", "a-b", "tools", "k", "l", "m", "toString", "true", "null"];
const gap = fc.constantFrom(" ", " ", " ", " ", " ", "  ", "");
const field = fc
  .tuple(
    fc.constantFrom(...KEYS),
    fc.oneof(
      fc.tuple(gap, scalar, gap).map((parts) => parts.join("")),
      fc.tuple(fc.array(scalar, { maxLength: 3 }), gap).map(([items, space]) => ` [${items.join(`,${space}`)}]`),
      fc
        .array(fc.tuple(fc.constantFrom("\n  -", "\n  -", "\n  -", "\n-", "\n\n  -"), gap, scalar), { maxLength: 3 })
        .map((items) => items.flat().join("")),
    ),
    fc.constantFrom("\n", "\n", "\n", "\n", "\n\n", "\n# note\n", "\n  # note\n", "\n  more\n"),
  )
  .map(([key, value, end]) => `${key}:${value}${end}`);
const header = fc.array(field, { minLength: 1, maxLength: 3 }).map((fields) => fields.join(""));
const document = fc
  .tuple(
    fc.constantFrom("---\n", "---\n", "", "--- \n"),
    header,
    fc.constantFrom("---\n", "---\n", "---", ""),
    soupOf([...MARKS, "\n", "body"], 8),
  )
  .map((parts) => parts.join(""));

test("the fast YAML reader gives the library's values and positions, or leaves the text to it", () => {
  let taken = 0;
  fc.assert(
    fc.property(header, (text) => {
      const fast = parseFlatYaml(text);
      if (!fast) return;
      taken++;
      const full = parseAnyYaml(text, () => ({ file: "" }), []);
      expect(fast.tree).toStrictEqual(full.tree);
      const paths = [[], ...KEYS.slice(0, 4).flatMap((key) => [[key], [key, 0], [key, 2], [key, "x"], [key, 0, "x"]])];
      const offsets = ({ position }) =>
        paths
          .map((path) => positionAt(position, path))
          .map(({ key, value }) => [key, value])
          .join(" ");
      expect(offsets(fast)).toBe(offsets(full));
    }),
    { seed: 1, numRuns: 8000 },
  );
  expect(taken).toBeGreaterThan(1000);
});

test("any bytes as a manifest give a build that has its whole body, or an error that names the file", () => {
  const text = soupOf([...MARKS, "\n", "\n---\n", "body"], 8).map((body) => `Text ${body.replaceAll("${", "$ {")}`);
  const described = scalar.map((value) => `description: ${value}\n`);
  const manifest = fc.tuple(fc.oneof(described, header), text);
  let built = 0;
  fc.assert(
    fc.property(manifest, fc.oneof(document, fc.uint8Array()), ([keys, body], content) => {
      const { errors, text: outputs } = build({ "xcaf/rules/r.xcaf": `---\nversion: 1.0\n${keys}---\n${body}` });
      if (errors.length === 0 && ++built) expect(Object.values(outputs)[0]).toContain(body.trim());
      for (const error of [...errors, ...build({ "xcaf/rules/r.xcaf": { content } }).errors])
        expect(error).toMatchObject({ file: "xcaf/rules/r.xcaf", remedy: expect.stringMatching(/./) });
    }),
    { seed: 2, numRuns: 600 },
  );
  expect(built).toBeGreaterThan(150);
});

test("a line of a variables file is a variable or an error, and spoils no other", () => {
  const line = fc.tuple(fc.constantFrom("x = ", "x=", "x = [", "x ", "= "), scalar).map((parts) => parts.join(""));
  fc.assert(
    fc.property(line, (written) => {
      const report = [];
      const variables = parseVariables({ path: "v", content: `before = one\n${written}\nafter = two\n` }, report);
      expect([variables.get("before"), variables.get("after")]).toEqual(["one", "two"]);
      expect(variables.size === 3 || report.length > 0).toBe(true);
      for (const fault of report) expect(fault).toMatchObject({ file: "v", line: 2 });
    }),
    { seed: 3, numRuns: 2000 },
  );
});

test("a variable in JSON's quotes is exactly its text", () => {
  fc.assert(
    fc.property(soupOf([...MARKS, ...WORDS, "\n"], 6), (value) => {
      const content = `x = ${JSON.stringify(value)} # why`;
      expect(parseVariables({ path: "v", content }, []).get("x")).toBe(value);
    }),
    { seed: 4, numRuns: 1000 },
  );
});

test("a Markdown file's body survives any header, in the strict reader and the importer's", () => {
  fc.assert(
    fc.property(header, document, (keys, rest) => {
      const body = `Text\n${rest}`;
      const text = `---\n${keys}---\n${body}`;
      expect([body, text]).toContain(readFrontmatter(text).body);
      expect([body.trim(), text.trim()]).toContain(readMarkdown(text).body);
    }),
    { seed: 5, numRuns: 2000 },
  );
});

test("the importer reads a flat header as it does with the YAML library", () => {
  // A comment with a tab is more than the fast reader takes.
  const byLibrary = (keys) => readMarkdown(`---\n#\t\n${keys}---\n`);
  fc.assert(
    fc.property(header, (keys) => {
      if (parseFlatYaml(keys)) expect(readMarkdown(`---\n${keys}---\n`)).toStrictEqual(byLibrary(keys));
    }),
    { seed: 7, numRuns: 3000 },
  );
});

test("the importer keeps every word of a description, and the keys around it, whether or not it is YAML", () => {
  fc.assert(
    fc.property(soupOf([...MARKS, ...WORDS], 5), soupOf([...MARKS, ...WORDS], 5), (before, after) => {
      const { header: keys } = readMarkdown(
        `---\nname: a\ndescription: Use${before}MIDDLE${after}END\nmodel: m\n---\n`,
      );
      expect(keys).toEqual({ name: "a", description: `Use${before}MIDDLE${after}END`, model: "m" });
    }),
    { seed: 6, numRuns: 2000 },
  );
});
