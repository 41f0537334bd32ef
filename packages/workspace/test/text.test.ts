import fc from "fast-check";
import { expect, test } from "vitest";
import { hashOf } from "../src/disk/content.js";
import { putBlocks, takeBlocks } from "../src/text/blocks.js";
import { mergeLines } from "../src/text/merge.js";
import { rebuildAncestor } from "../src/text/rebuild.js";

const textOf = (letters) => `${[...letters].join("\n")}\n`;

test.each([
  ["abc", "Abc", "abC", "AbC"],
  ["abc", "Abc", "aBc", "ABc"],
  ["abc", "abcx", "abcy", "abcxy"],
  ["abc", "abcx", "abcx", "abcx"],
  ["abc", "abcxy", "abcx", "abcxy"],
  ["abc", "ac", "abcy", "acy"],
  ["abc", "axbc", "aBc", "axBc"],
  ["abc", "aXc", "aYc", undefined],
  ["abc", "ac", "aBc", undefined],
  ["abcd", "ad", "abxcd", undefined],
])("merging %s with %s and %s gives %s", (base, ours, theirs, expected) => {
  expect(mergeLines(textOf(base), textOf(ours), textOf(theirs))).toBe(expected && textOf(expected));
});

const BASE = ["one", "", "two", "three", "", "four"];
/** At each line: keep it, change it, delete it, or add one after it. */
const edited = (side) =>
  fc.array(fc.nat(6), { minLength: BASE.length, maxLength: BASE.length }).map((choices) => {
    const lines = BASE.flatMap(
      (line, index) => [[`${side}${index}`], [], [line, `${side}${index}`]][choices[index]] ?? [line],
    );
    return `${lines.join("\n")}\n`;
  });

test("a merge that succeeds has every line that either side added, once", () => {
  let merges = 0;
  fc.assert(
    fc.property(edited("ours"), edited("theirs"), (ours, theirs) => {
      const merged = mergeLines(`${BASE.join("\n")}\n`, ours, theirs);
      const added = (text) => (text.match(/(ours|theirs)\d/g) ?? []).sort();
      if (merged !== undefined && ++merges) expect(added(merged)).toEqual(added(ours + theirs));
    }),
    { seed: 3, numRuns: 500 },
  );
  expect(merges).toBeGreaterThan(100);
});

test.each([
  ["one\n\nTWO\nthree\n", "one\n\ntwo\nthree\nfour\n"],
  ["one\n\ntwo\nthree\n\nours\n", "one\n\ntwo\nthree\n\ntheirs\n"],
  ["one\n\nthree\n", "ONE\n\ntwo\nthree\n"],
])("the ancestor of %j and %j is found by its hash", (ours, theirs) => {
  const base = "one\n\ntwo\nthree\n";
  expect([rebuildAncestor(ours, theirs, [hashOf(base)]), rebuildAncestor(ours, theirs, [hashOf("other")])]).toEqual([
    base,
    undefined,
  ]);
});

test("blocks that are taken out and put back give the same text, and any other text keeps its lines", () => {
  const block = (name) => `<!-- start ${name} -->\n\n${name}\n<!-- ${name} end -->`;
  fc.assert(
    fc.property(
      fc.shuffledSubarray(["one", "two\nthree", "four", block("a"), block("b")], { minLength: 3 }),
      edited("new"),
      (parts, other) => {
        const text = `${parts.join("\n\n")}\n`;
        const { rest, blocks } = takeBlocks(text);
        fc.pre(blocks.length > 0);
        expect(putBlocks(rest, rest, blocks).text).toBe(text);
        const moved = takeBlocks(putBlocks(other, rest, blocks).text);
        expect([moved.rest.match(/\w+/g), moved.blocks.map(({ lines }) => lines)]).toEqual([
          other.match(/\w+/g),
          blocks.map(({ lines }) => lines),
        ]);
      },
    ),
    { seed: 4, numRuns: 300 },
  );
});
