import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { editClaims } from "../src/plan/claims.js";
import { SharedDocument } from "../src/splice/document.js";
import { SyntaxFault } from "../src/splice/splicer.js";

const JSON_FILES = [
  "{}",
  '{"mine":1,"list":["u"],"t":{"mine":true}}',
  '\ufeff{\r\n\t"mine": 1.0,\r\n\t"list": [\r\n\t\t"u"\r\n\t],\r\n\t"t": {}\r\n}\r\n',
  '// top\n{\n  "mine": "// no", // why\n  /* block */\n  "list": [ "u" /* in */ ],\n  "t": { // open\n  }, // last\n}\n',
  '{ "t": { "u": { "mine": [] } },\n  "list": [] }',
];

const TOML_FILES = [
  '# top\nmine = 1.0 # why\nlist = ["u"]\n\n# about t\n[t]\nmine = true\n\n# about z\n[z]\nk = 1979-05-27\n',
  '[t.mine]\r\nk = "v"\r\n',
  'list = [\n  "u", # first\n]\nt.mine = 1\nbig = 9007199254740993',
  "t = { mine = 1 }\n",
  "# only a comment\n",
  "[[rows]]\nmine = 1\n\n[t] # head\n",
];

const text = fc.oneof(fc.constantFrom('"', "\\", "a\nb", "# c", "// c", "]", "${x}", "é"), fc.string());
const value = fc.oneof(
  text,
  fc.integer(),
  fc.boolean(),
  fc.array(text),
  fc.record({ a: text, "b c": fc.record({ d: text }) }),
);
const claims = fc
  .tuple(
    fc.shuffledSubarray([["k"], ["odd key.x"], ["t", "k"], ["t", "u", "k"], ["new", "k"], ["new", "j"]]),
    fc.array(value, { minLength: 6, maxLength: 6 }),
    fc.shuffledSubarray([
      [["list"], "p"],
      [["list"], "q"],
      [["t", "more"], "p"],
      [["rows"], { n: 1 }],
      [["rows"], { n: 2, in: [{ x: 1 }] }],
    ]),
  )
  .map(([keys, values, entries]) => [
    ...keys.map((key, index) => ({ key, value: values[index] })),
    ...entries.map(([key, entry]) => ({ key, value: entry, entry: true })),
  ]);

function edited(format, before, wanted, { records = [], foundEmpty = [] } = {}) {
  const document = new SharedDocument(format, before);
  const edit = editClaims({
    document,
    wanted: wanted.map((claim) => ({ ...claim, surface: "settings", targets: ["t"], sources: [] })),
    recorded: records.map((record) => ({ ...record, expected: true })),
    held: new Set(),
    foundEmpty,
    force: false,
  });
  return { ...edit, text: document.result() ?? before };
}

describe.each([
  ["jsonc", JSON_FILES],
  ["toml", TOML_FILES],
])("%s", (format, files) => {
  test.each(files)("claims come and go, and leave %j as it was", (original) => {
    fc.assert(
      fc.property(claims, claims, (first, second) => {
        let state = { text: original };
        for (const wanted of [first, second, []]) {
          state = edited(format, state.text, wanted, state);
          const document = new SharedDocument(format, state.text);
          expect(state.clashes).toEqual([]);
          for (const claim of wanted) {
            if (claim.entry) expect(document.at(claim.key)).toContainEqual(claim.value);
            else expect(document.at(claim.key)).toEqual(claim.value);
          }
        }
        expect(state.text).toBe(original);
      }),
      { seed: 5, numRuns: 120 },
    );
  });

  test("a file with stray characters is refused, or gets its claims and loses nothing", () => {
    const stray = fc.constantFrom(
      "",
      ..." \t\n,\"'#[]{}=.\\é😀",
      "\r\n",
      "//",
      "/**/",
      "# c\n",
      "\n\n",
      "[x]\n",
      '"""',
    );
    const edits = fc.array(fc.tuple(fc.nat(200), fc.nat(1), stray), { minLength: 1, maxLength: 3 });
    let accepted = 0;
    fc.assert(
      fc.property(fc.constantFrom(...files), edits, claims, (file, changes, wanted) => {
        const original = changes
          .reduce((text, [at, length, put]) => text.toSpliced(at % (text.length + 1), length, put), [...file])
          .join("");
        let state: ReturnType<typeof edited>;
        try {
          state = edited(format, original, wanted);
        } catch (error) {
          if (error instanceof SyntaxFault) return;
          throw error;
        }
        if (state.clashes.length > 0 || original.trim() === "") return;
        accepted++;
        // Blank space and a last comma inside `{ }` cannot be told from what a claim brought.
        const inked = (text) => [...text.replace(/[\s,]/g, "")].sort().join("");
        expect(inked(edited(format, state.text, [], state).text)).toBe(inked(original));
      }),
      { seed: 7, numRuns: 800 },
    );
    expect(accepted).toBeGreaterThan(100);
  });
});

test("new JSON takes the file's indent and line ending", () => {
  expect(edited("json", '{\r\n\t"a": 1\r\n}', [{ key: ["b", "c"], value: 2 }]).text).toBe(
    '{\r\n\t"a": 1,\r\n\t"b": {\r\n\t\t"c": 2\r\n\t}\r\n}',
  );
});

test("a comment beside a claimed value outlives it", () => {
  const claim = [{ key: ["t", "k"], value: 1 }];
  const { records } = edited("json", "{}", claim);
  expect(edited("jsonc", '{\n  "t": {\n    "k": 1, // why\n    "m": 2\n  }\n}', [], { records }).text).toBe(
    '{\n  "t": {\n    // why\n    "m": 2\n  }\n}',
  );
  expect(edited("toml", "[t]\nk = 1 # why\n\n# about z\n[z]\n", [], { records }).text).toBe(
    "# why\n\n# about z\n[z]\n",
  );
});

test("`__proto__` is a key like any other", () => {
  expect(edited("json", '{"a":1}', [{ key: ["__proto__", "x"], value: 1 }]).text).toBe(
    '{"a":1, "__proto__": {"x": 1}}',
  );
  expect({}.x).toBeUndefined();
});

test("a comment inside an inline table moves above it", () => {
  expect(edited("toml", 't = { args = [\n  "a", # why\n] }\n', [{ key: ["t", "k"], value: 1 }]).text).toBe(
    '# why\nt = { args = ["a"], k = 1 }\n',
  );
});

test.each([
  [
    "jsonc",
    '{ // c1\n  "t": { /* c2 */\n    "k": { // c3\n      "a": "x", // c4\n      "b c": /* c5 */ { "d": [ // c6\n"p", /* c7 */ "q" ] }\n    } // c8\n  }\n}',
  ],
  ["toml", '# c1\n[t.k] # c2\n# c3\na = "x" # c4\n\n[t.k."b c"] # c5\nd = [ # c6\n  "p", # c7\n  "q",\n] # c8\n'],
  [
    "toml",
    '[t] # c1\n# c2\nk = { a = "x", "b c" = { d = [ # c3\n  "p", # c4\n  # c5\n  "q", # c6\n  # c7\n] } } # c8\n',
  ],
])("in %s, no change of a claimed value drops a comment: %j", (format, original) => {
  const nested = fc.record(
    { a: value, "b c": fc.record({ d: value, e: text }, { requiredKeys: [] }) },
    { requiredKeys: [] },
  );
  const rows = fc.array(fc.record({ n: fc.nat(2), in: fc.array(text, { maxLength: 2 }) }), {
    minLength: 1,
    maxLength: 3,
  });
  const filled = fc.oneof(value, nested, fc.record({ a: rows })).filter((each) => !JSON.stringify(each).includes("{}"));
  fc.assert(
    fc.property(filled, filled, (first, second) => {
      const { records } = edited(format, original, [{ key: ["t", "k"], value: { a: "x", "b c": { d: ["p", "q"] } } }]);
      let state = {
        text: original,
        records: records.map((record) => ({ ...record, adopted: undefined, handWritten: undefined })),
      };
      for (const wanted of [[first], [second], []]) {
        state = edited(
          format,
          state.text,
          wanted.map((each) => ({ key: ["t", "k"], value: each })),
          state,
        );
        const document = new SharedDocument(format, state.text);
        expect([document.at(["t", "k"]), document.comments().join().match(/c\d/g).sort().join("")]).toEqual([
          wanted[0],
          "c1c2c3c4c5c6c7c8",
        ]);
      }
    }),
    { seed: 9, numRuns: 200 },
  );
});

test("a TOML file can end in a zero, with no line break", () => {
  const { records } = edited("toml", "a = 1", [{ key: ["k"], value: 0 }]);
  expect(edited("toml", "a = 1\nk = 0", [{ key: ["k"], value: 2 }], { records }).text).toBe("a = 1\nk = 2");
  expect(edited("toml", "a = 1\nk = 0", [], { records }).text).toBe("a = 1");
});
