// Hand-made JSON and TOML files with series of edits, each from a seed. The generator is our own, since the recorded
// results must not change with a library's version.
import { editClaims } from "../src/plan/claims.js";
import { removeLeftOut } from "../src/plan/left-out.js";
import { inOrderOfPrecedence } from "../src/plan/precedence.js";
import { SharedDocument } from "../src/splice/document.js";
import { SyntaxFault } from "../src/splice/splicer.js";

function diceOf(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = (...items) => items[below(items.length)];
  const many = (most, make) => Array.from({ length: below(most + 1) }, make);
  const shuffled = (items) =>
    items
      .map((item) => [below(1000), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  return { below, pick, many, shuffled, oneIn: (count) => below(count) === 0 };
}

const isMap = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const NAMES = ["a", "b", "c", "d", "e f", "7"];

function anyValue(dice, depth) {
  const kind = depth > 0 ? dice.below(6) : 0;
  const map = () => Object.fromEntries(dice.many(4, () => [dice.pick(...NAMES), anyValue(dice, depth - 1)]));
  if (kind <= 1) return dice.pick(1, true, "x", "y // z", "# w", "a\nb", "/*");
  if (kind === 2) return dice.many(4, () => anyValue(dice, dice.pick(0, 0, depth - 1)));
  return kind === 3 ? dice.many(3, map) : map();
}

function jsonText(dice, values) {
  const unit = dice.pick("  ", "    ", "\t", "");
  const noise = dice.pick(1000, 12, 3);
  const filler = (usual) =>
    dice.oneIn(noise)
      ? dice.pick("", " ", "\n", "\r\n ", "\n\n", " // c,\n", " /* d */ ", "/* e\n f */") + usual
      : usual;
  const write = (value, indent, isInline) => {
    if (typeof value !== "object") return JSON.stringify(value);
    const inline = isInline || dice.oneIn(5);
    const line = (at) => filler(inline ? "" : `\n${at}`) + filler("");
    const entries = Object.entries(value);
    if (isMap(value) && entries.length > 0 && dice.oneIn(40)) entries.unshift([entries[0][0], 0]);
    const members = entries.map(([name, inner]) => {
      const key = isMap(value) ? `"${name}"${filler("")}:${filler(" ")}` : "";
      return line(indent + unit) + key + write(inner, indent + unit, inline) + filler("");
    });
    const end = members.length > 0 ? (dice.oneIn(noise) ? "," : "") + line(indent) : filler("");
    return isMap(value) ? `{${members.join(",")}${end}}` : `[${members.join(",")}${end}]`;
  };
  return filler("") + write(values, "", false) + filler("\n");
}

function tomlText(dice, values) {
  const noise = dice.pick(1000, 8, 3);
  const filler = (usual) => (dice.oneIn(noise) ? dice.pick("\n", " # c,\n", "\n\n# d\n", "\r\n", "\n  ") : usual);
  const keyOf = (path) => path.map((name) => (/^\w+$/.test(name) ? name : `"${name}"`)).join(".");
  const inline = (value) => {
    if (isMap(value))
      return `{ ${Object.entries(value).map(([name, inner]) => `${keyOf([name])} = ${inline(inner)}`)} }`;
    if (!Array.isArray(value)) return JSON.stringify(value);
    const end = value.length > 0 ? dice.pick("", "", ",") : "";
    return `[${value.map((inner) => filler(" ") + inline(inner) + filler(""))}${end}${filler("")}]`;
  };
  const sectionsOf = (path, table, header) => {
    const [pairs, sections] = [[], []];
    const add = (key, value) => {
      const name = keyOf([...path, ...key]);
      const isFilled = typeof value === "object" && Object.keys(value).length > 0;
      if (isFilled && Array.isArray(value) && value.every(isMap) && !dice.oneIn(4))
        sections.push(value.flatMap((row) => sectionsOf([...path, ...key], row, `[[${name}]]`)).join(""));
      else if (isMap(value) && !dice.oneIn(3))
        sections.push(...sectionsOf([...path, ...key], value, dice.oneIn(5) ? `[ ${name} ]` : `[${name}]`));
      else if (isFilled && isMap(value) && dice.oneIn(2))
        for (const [inner, each] of Object.entries(value)) add([...key, inner], each);
      else pairs.push(`${keyOf(key)} = ${inline(value)}${filler("\n")}`);
    };
    for (const [name, value] of Object.entries(table)) add([name], value);
    const isNeeded = header.startsWith("[[") || pairs.length > 0 || sections.length === 0 || dice.oneIn(2);
    const own = (header && isNeeded ? `${filler("\n")}${header}${filler("\n")}` : "") + dice.shuffled(pairs).join("");
    return [own, ...(header ? sections : dice.pick(sections, dice.shuffled(sections)))];
  };
  const text = dice.pick("", "", "# top\n", "\n") + sectionsOf([], values, "").join("").trimStart();
  return dice.oneIn(4) ? text.trimEnd() : text;
}

function handMade(dice, format, values) {
  const text = format === "toml" ? tomlText(dice, values) : jsonText(dice, values);
  return dice.oneIn(5) ? text.replace(/\r?\n/g, "\r\n") : text;
}

function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof SyntaxFault) return "refused";
    throw error;
  }
}

function editAnywhere(dice, document) {
  const path = [];
  for (;;) {
    const value = document.at(path);
    const steps = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
    const step = dice.pick(...steps);
    if (typeof value[step] === "object" && !dice.oneIn(3)) path.push(step);
    else if (step !== undefined && dice.oneIn(2)) return document.remove([...path, step]);
    else if (!Array.isArray(value))
      return document.set([...path, dice.pick(...NAMES)], anyValue(dice, dice.below(3)), dice.pick(undefined, step));
    else
      return document.insert(
        path,
        dice.below(steps.length + 1),
        dice.pick(structuredClone(value[0] ?? "n"), anyValue(dice, 1)),
      );
  }
}

/** Sets, inserts and removes values anywhere in one file. */
export function freeEdits(format, seed) {
  const dice = diceOf(seed);
  const text = handMade(
    dice,
    format,
    Object.fromEntries(NAMES.slice(dice.below(6)).map((n) => [n, anyValue(dice, 3)])),
  );
  const result = unlessRefused(() => {
    const document = new SharedDocument(format, text);
    for (let left = dice.pick(1, 3, 8); left > 0; left--) editAnywhere(dice, document);
    return document.result();
  });
  return [text, result];
}

const WORDS = ["lint", "test", "guard", "fmt", "scan", "x y"];
const PATTERNS = ["*", "git *", "git push *", "git push", "git", "g?t", "*/.env", ".env", "npm *", "npm run *", "3"];
const DECISIONS = ["allow", "ask", "deny"];

const distinct = (claims) => [
  ...new Map(claims.map((claim) => [JSON.stringify([claim.key, claim.entry && claim.value]), claim])).values(),
];

function claimsOf(dice) {
  const word = () => dice.pick(...WORDS);
  const hook = () => ({ matcher: word(), hooks: [{ type: "command", command: `${word()} ${word()}` }] });
  const server = () => ({ command: word(), args: dice.many(3, word), ...(dice.oneIn(3) && { env: { [word()]: 1 } }) });
  const ranked = (key) => ({ key: ["rules", ...key], value: dice.pick(...DECISIONS), precedence: DECISIONS });
  const all = [
    ...dice.many(6, () => ({ key: ["servers", word()], value: server() })),
    ...dice.many(8, () => ({ key: ["permissions", dice.pick("allow", "deny")], value: word(), entry: true })),
    ...dice.many(6, () => ({ key: ["hooks", dice.pick("Pre", "Post")], value: hook(), entry: true })),
    ...dice.many(6, () => ({ key: ["env", word(), word()], value: dice.pick(1, 2) })),
    ...dice.many(3, () => ({ key: [word()], value: anyValue(dice, 1) })),
    ...dice.many(9, () => ranked(dice.oneIn(4) ? [dice.pick("*", "b*", "web")] : ["bash", dice.pick(...PATTERNS)])),
  ];
  return distinct(dice.oneIn(3) ? dice.shuffled(all) : all);
}

function valuesOf(claims) {
  const values = {};
  for (const { key, value, entry } of claims) {
    const parent = key
      .slice(0, -1)
      .reduce((map, name) => Object.assign(map, { [name]: map[name] ?? {} })[name], values);
    parent[key.at(-1)] = entry ? [...(parent[key.at(-1)] ?? []), value] : value;
  }
  return values;
}

/** Applies, switches and cleans, while a user now and then writes the file anew. */
export function claimEdits(format, seed) {
  const dice = diceOf(seed);
  let wanted = claimsOf(dice);
  const byHand = () => handMade(dice, format, valuesOf([...claimsOf(dice), ...wanted.filter(() => dice.oneIn(2))]));
  let [text, last] = [byHand(), { records: [], foundEmpty: [] }];
  const steps = [text];
  for (const cleaning of [false, false, false, true]) {
    const outcome = unlessRefused(() => {
      const document = new SharedDocument(format, text);
      if (dice.oneIn(6)) removeLeftOut(document, claimsOf(dice));
      last = editClaims({
        ...last,
        document,
        wanted: cleaning ? [] : wanted.map((claim) => ({ ...claim, surface: "settings", targets: ["t"], sources: [] })),
        recorded: last.records.map((record) => ({ ...record, expected: true })),
        held: new Set(),
        usersEntries: dice.pick(last.usersEntries, last.usersEntries, undefined),
        force: dice.oneIn(2),
        adopts: dice.pick(undefined, "all"),
        cleaning,
      });
      text = document.result() ?? text;
      text = inOrderOfPrecedence(text, format, cleaning ? [] : wanted) ?? text;
      return [text, last];
    });
    steps.push(outcome);
    if (outcome === "refused") break;
    if (dice.oneIn(6)) text = byHand();
    wanted = distinct([...wanted.filter(() => dice.oneIn(2)), ...claimsOf(dice)]);
  }
  return steps;
}

/** Orders a map of wildcards, some of them the user's. */
export function orderEdits(format, seed) {
  const dice = diceOf(seed);
  const name = () => dice.many(3, () => dice.pick("a", "b", "a ", "*", "?")).join("") || "*";
  const decision = () => dice.pick(...DECISIONS, dice.oneIn(5) ? "other" : "ask");
  const entries = dice.many(20, () => [
    name(),
    dice.oneIn(6) ? Object.fromEntries(dice.many(4, () => [name(), decision()])) : decision(),
  ]);
  const rules = Object.fromEntries(entries);
  const claims = Object.entries(rules)
    .flatMap(([key, value]) =>
      isMap(value) ? Object.entries(value).map(([inner, each]) => [[key, inner], each]) : [[[key], value]],
    )
    .filter(() => !dice.oneIn(3))
    .map(([key, value]) => ({ key: ["rules", ...key], value, precedence: DECISIONS }));
  const text = handMade(dice, format, { rules });
  return [text, unlessRefused(() => inOrderOfPrecedence(text, format, dice.shuffled(claims)))];
}
