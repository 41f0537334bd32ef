import { markdown } from "@xcaf/adapter-kit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";

const SYNTAX = [
  ..."#:-*&!|>'\"%@`[]{},?\\=~\n\r\t \0\u0085\u00a0\u2028\ufeff\ud800😀",
  ": ",
  " #",
  "---",
  "\n---\n",
  "...",
  "<<",
  "yes",
  "null",
  "1e3",
  "0o7",
  "1:30",
  "2020-01-01",
  "a",
];
const text = fc.oneof(
  fc.array(fc.constantFrom(...SYNTAX), { maxLength: 6 }).map((parts) => parts.join("")),
  fc.string({ unit: "binary" }),
);
const key = text.filter((name) => name !== "__proto__");
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    text,
    fc.integer(),
    fc.boolean(),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(key, tie("value"), { maxKeys: 3 }),
  ),
}));

test("any header reads back as it was, in YAML 1.1 and 1.2, even for a reader that stops at the first ---", () => {
  fc.assert(
    fc.property(fc.dictionary(key, value, { minKeys: 1, maxKeys: 4 }), text, (header, body) => {
      const [, yaml, rest] = /^---\n([\s\S]*?)---\n([\s\S]*)$/.exec(Buffer.from(markdown(header, body)).toString());
      expect(yaml).not.toContain("---");
      for (const version of ["1.1", "1.2"]) expect(parse(yaml, { version })).toEqual(header);
      expect(rest).toBe(body && `\n${body.toWellFormed()}\n`);
    }),
    { seed: 6, numRuns: 1500 },
  );
});

test("ordinary values stay plain, and lists on one line", () => {
  expect(
    markdown({ name: "a", unset: undefined, paths: ["src/**", "**/*.{ts,tsx}"], description: "Use when: x" }, "Body"),
  ).toBe('---\nname: a\npaths: [src/**, "**/*.{ts,tsx}"]\ndescription: "Use when: x"\n---\n\nBody\n');
});

test("an empty header is written only to shield a body that looks like one", () => {
  expect([markdown({}, "Body"), markdown({}, "---\na: b\n---")]).toEqual(["Body\n", "---\n---\n\n---\na: b\n---\n"]);
});

test("a header of ordinary words has the same bytes with and without the YAML library", () => {
  const ordinary = fc
    .tuple(fc.constantFrom("a", "e", "E", "n", "On", "y", "NULL"), fc.oneof(fc.string({ maxLength: 3 }), fc.nat(99)))
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(ordinary, fc.oneof(ordinary, fc.array(ordinary, { maxLength: 2 })), (name, value) => {
      // A number always goes through the library.
      const whole = markdown({ [name]: value, last: 1 }, "").replace("last: 1\n", "");
      expect(markdown({ [name]: value }, "")).toBe(whole);
    }),
    { seed: 7, numRuns: 3000 },
  );
});
