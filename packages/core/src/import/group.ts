import { isSameContent } from "../manifest/source-file.js";
import { canonical, groupBy } from "../util/collections.js";
import type { ImportItem } from "./gather.js";

/** What becomes one resource: the same thing, as each target has it. The first is the base. */
export interface Group {
  kind: ImportItem["kind"];
  name: string;
  members: [ImportItem, ...ImportItem[]];
  /** A second copy of a text that its target already has, which no other target should get. */
  isRepeat?: boolean;
}

const KINDS_WITH_FOLDERS = ["rule", "command", "memory"];
/** Two texts are versions of one resource if they have this share of their lines in common. */
const SHARED_LINES = 0.5;

/** A name that is valid as a resource's, and as a folder's on every system. */
export function cleanName({ kind, name }: Pick<ImportItem, "kind" | "name">): string {
  const parts = KINDS_WITH_FOLDERS.includes(kind) ? name.split("/") : [name];
  const clean = parts.map((part) =>
    part
      .replace(/[/\\:*?"<>|$\p{Cc}]+|\.{2,}/gu, "-")
      .replace(/^[-. ]+|[. ]+$/g, "")
      .slice(0, 100),
  );
  return clean.filter(Boolean).join("/") || kind;
}

function isAlike(a = "", b = ""): boolean {
  const [first, second] = [a, b].map((text) => new Set(text.split("\n").filter((line) => line.trim()))) as [
    Set<string>,
    Set<string>,
  ];
  return [...first].filter((line) => second.has(line)).length >= SHARED_LINES * Math.max(first.size, second.size);
}

/** An override can change a resource's keys and text, but not its files. */
const hasSameAssets = ({ assets: mine = [] }: ImportItem, { assets: theirs = [] }: ImportItem) =>
  mine.length === theirs.length &&
  mine.every(({ as, content, executable }) =>
    theirs.some((other) => other.as === as && other.executable === executable && isSameContent(other.content, content)),
  );

function joins(item: ImportItem, { members }: Group): boolean {
  // A target can have one text in two files, unless one of them needs an `output`.
  const isCopyOf = (other: ImportItem) =>
    item.kind === "context" && !item.pinned && !other.pinned && item.body === other.body;
  if (members.some((other) => other.target === item.target && !isCopyOf(other))) return false;
  // Two instruction files in one folder may have nothing to do with each other.
  const isSameText =
    item.kind !== "context" || (item.fields.path === members[0].fields.path && isAlike(item.body, members[0].body));
  return isSameText && hasSameAssets(item, members[0]);
}

/**
 * The heaviest member becomes the base, and the others its overrides. That is a context that several runtimes read, or
 * else the one with the most keys, and then the longest text.
 */
const weight = ({ kind, shared, fields, body = "" }: ImportItem) =>
  Number(kind === "context" && shared === true) * 1e12 + Object.keys(fields).length * 1e9 + body.length;

/** Returns a function that names an item. Rules with one text take one name, however each runtime's file is called. */
function namer(items: ImportItem[]): (item: ImportItem) => string {
  const rules = items.filter(({ kind, body }) => kind === "rule" && body);
  const byText = groupBy(rules, ({ body }) => `${body}`);
  const ownNames = new Set(rules.map((rule) => `${rule.target} ${cleanName(rule)}`));
  return (item) => {
    const name = cleanName((item.kind === "rule" && byText.get(`${item.body}`)?.[0]) || item);
    return ownNames.has(`${item.target} ${name}`) ? cleanName(item) : name;
  };
}

/** `taken` holds `<kind> <name>` of the resources that the project already has. Hooks are grouped apart. */
export function groupItems(items: ImportItem[], taken: string[]): Group[] {
  const used = new Set(taken.map((id) => id.toLowerCase()));
  const nameOf = namer(items);
  const byName = groupBy(items, (item) => `${item.kind} ${nameOf(item)}`);
  return [...byName.values()].flatMap((namesakes) => {
    const groups: Group[] = [];
    for (const item of namesakes) {
      const group = groups.find((each) => joins(item, each));
      const isRepeat = groups.some(
        ({ members: [first] }) => canonical([first.body, first.fields]) === canonical([item.body, item.fields]),
      );
      if (group) group.members.push(item);
      else
        groups.push({
          kind: item.kind,
          name: nameOf(item),
          members: [item],
          isRepeat: isRepeat && item.kind === "context",
        });
    }
    for (const group of groups) {
      const { kind, name, members } = group;
      members.sort((a, b) => weight(b) - weight(a));
      const isUsed = () => kind !== "settings" && used.has(`${kind} ${group.name}`.toLowerCase());
      for (let attempt = 1; isUsed(); attempt++)
        group.name = `${name}-${members[0].target}${attempt > 1 ? `-${attempt}` : ""}`;
      used.add(`${kind} ${group.name}`.toLowerCase());
    }
    return groups;
  });
}
