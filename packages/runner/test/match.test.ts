import { expect, test } from "vitest";
import { conditionHolds } from "../src/match/condition.js";
import { matcherTakes } from "../src/match/matcher.js";
import { patternFinder } from "../src/match/paths.js";
import { denialOf } from "../src/script/denials.js";
import { filesOfPatch } from "../src/translate/patch.js";

// Each row of these tables is what Claude Code 2.1.358 does.
const roots = { project: "/nowhere/p", home: "/nowhere/home" };

test.each([
  ["Bas", "Bash", false],
  ["bash", "Bash", false],
  ["as.", "Bash", true],
  ["Edit, Write", "Write", true],
  ["Wri.e|X", "Write", true],
  ["Edit", "Write", false],
])("the matcher %s takes %s: %s", (matcher, name, takes) => {
  expect(matcherTakes(matcher, name)).toBe(takes);
});

test.each([
  ["git push", true],
  ["git pushx", false],
  ["echo a && git push o", true],
  ["A=1 git push o", true],
  ["timeout 5 git push o", true],
  ["sudo git push", true],
  ["xargs git push </dev/null", true],
  ["for i in 1; do git push o; done", true],
  ['echo "git push o"', false],
  ["echo $HOME", false],
  ["git $X", true],
  ["$X push", true],
  ["echo $(date)", true],
  ["echo '$(x)'", false],
  ["cat <<E\nhi\nE", true],
  ["cat <<'E'\ngit push o\nE", false],
  ["git commit -m \"$(cat <<'E'\nhi\nE\n)\"", false],
])("`if: Bash(git push:*)` holds for %j: %s", (command, holds) => {
  expect(conditionHolds("Bash(git push:*)", "Bash", { command }, roots)).toBe(holds);
});

test.each([
  ["Write(*.ts)", "src/a.ts", true],
  ["Edit(*.ts)", "src/a.ts", false],
  ["Write(src/**)", "src/a.ts", true],
  ["Write(src/**)", "s/src/a.ts", false],
])("`if: %s` holds for a write of %s: %s", (rule, path, holds) => {
  expect(conditionHolds(rule, "Write", { file_path: `${roots.project}/${path}` }, roots)).toBe(holds);
});

test.each([
  ["Read(./b.txt)", "Read", "/nowhere/p/s/b.txt", true],
  ["Read(/b.txt)", "Read", "/nowhere/p/s/b.txt", false],
  ["Read(dd/)", "Read", "/nowhere/p/s/dd/f", true],
  ["Read(/one/*)", "Read", "/nowhere/p/one/t/f", true],
  ["Read(sec/**)", "Grep", "/nowhere/p/sec", true],
  ["Read(*.{p,q})", "Read", "/nowhere/p/z.p", false],
  ["Read(**/any.txt)", "Read", "/nowhere/any.txt", false],
  ["Read(../up.txt)", "Read", "/nowhere/up.txt", false],
  ["Read(//nowhere/abs.txt)", "Read", "/nowhere/abs.txt", true],
  ["Read(~/h.txt)", "Read", "/nowhere/home/h.txt", true],
  ["Read(~/h.txt)", "Read", "/nowhere/home/s/h.txt", false],
  ["Edit(e.txt)", "Read", "/nowhere/p/e.txt", false],
  ["Edit", "Write", "/nowhere/p/a", false],
  ["Write", "Write", "/nowhere/p/a", true],
  ["Read", "Write", "/nowhere/p/a", true],
  ["Read", "Grep", "/nowhere/p/a", false],
])("%s denies %s of %s: %s", (rule, name, path, denies) => {
  expect(denialOf({ names: [name], input: { path } }, [rule], roots)?.includes(rule) ?? false).toBe(denies);
});

test("a pattern covers a Windows path", () => {
  const find = patternFinder(["/db/**", "//d/keys/**"], { project: "C:\\p", home: "C:\\Users\\u" });
  expect(["c:\\p\\db\\a.sql", "D:\\keys\\a", "C:\\p\\s\\db\\a"].map(find)).toEqual([0, 1, undefined]);
});

test("a patch is one call for each file, and a move is two", () => {
  const lines = [
    "*** Begin Patch",
    "*** Add File: a b",
    "+x",
    " *** Update File: c ",
    "*** Move to: d",
    "@@",
    " k",
    "-o",
    "+n",
  ];
  expect(filesOfPatch([...lines, "*** Delete File: e", "*** End Patch"].join("\r\n"))).toMatchObject([
    { name: "Write", input: { file_path: "a b", content: "x\n" } },
    { name: "Edit", input: { file_path: "c", old_string: "k\no", new_string: "k\nn" }, isRemoved: true },
    { name: "Write", input: { file_path: "d" } },
    { name: "Edit", input: { file_path: "e" }, isRemoved: true },
  ]);
});

test.each([
  ["git push 2>&1", true],
  ["A=1 timeout 5 /usr/bin/git push o", true],
  ["echo $(git push)", true],
  ["echo $(date)", false],
  ['echo "git push"', false],
  ["cat > a.md <<E\ngit push o\nE", false],
])("the denial Bash(git push:*) stops %j: %s", (command, stops) => {
  const denial = denialOf({ names: ["Bash"], input: { command } }, ["Bash(git push:*)"], roots);
  expect(denial).toBe(stops ? "The project's settings deny Bash(git push:*)." : undefined);
});
