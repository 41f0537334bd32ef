import { Document, isMap, isScalar, visit } from "yaml";
import type { SourceFile } from "../manifest/source-file.js";
import { isKind, KINDS_WITH_BODY } from "../model/kinds.js";
import { canonical, getOwn, groupBy, isRecord, mapValues, unique, uniqueBy } from "../util/collections.js";
import type { ImportItem } from "./gather.js";
import type { Group } from "./group.js";
import type { FoundAt, SecretStore } from "./secret-store.js";
import type { KeyValues } from "./values.js";

/** A source file, with the items that it was written for. */
export type WrittenSource = SourceFile & { items: ImportItem[]; header?: KeyValues };

export const FOLDERS = {
  agent: "agents",
  skill: "skills",
  command: "commands",
  rule: "rules",
  context: "context",
  mcp: "mcp",
  settings: "settings",
};
const FLOW_CHARS = 100;
/** Keys that neither scope nor restrict a resource. */
const OPTIONAL_KEYS = [
  "description",
  "argument-hint",
  "when-to-use",
  "license",
  "metadata",
  "color",
  "user-invocable",
  "allowed-tools",
  "model",
  "effort",
];

/** Escapes only what would be taken for a token, so that `${HOME}` in prose stays as it is. */
export function escapeTokens<T>(value: T, keepsEnv = false): T {
  if (Array.isArray(value)) return value.map((item) => escapeTokens(item, keepsEnv)) as T;
  if (isRecord(value)) return mapValues(value, (item) => escapeTokens(item, keepsEnv)) as T;
  if (typeof value !== "string") return value;
  return value.replace(/(\$?)\$\{(?=(\w*)(\.?))/g, (opening, dollar: string, head: string, dot: string) => {
    const isToken = dot !== "" && (head === "var" || (head === "env" && !keepsEnv) || isKind(head));
    return dollar || isToken ? `$${opening}` : opening;
  }) as T;
}

export function manifestText(header: KeyValues, body: string | undefined): string {
  const document = new Document(JSON.parse(JSON.stringify(header)));
  const importedFrom = document.get("imported-from");
  if (isMap(importedFrom)) importedFrom.flow = JSON.stringify(importedFrom).length < FLOW_CHARS;
  visit(document, {
    Seq(_, node) {
      node.flow =
        node.items.every(isScalar) && JSON.stringify(node).length < FLOW_CHARS && !JSON.stringify(node).includes("\\n");
    },
  });
  const yaml = document.toString({ lineWidth: 0, flowCollectionPadding: false, singleQuote: false });
  return body === undefined ? yaml : `---\n${yaml}---\n${body && `${body}\n`}`;
}

export const unlessEmpty = <T extends object>(value: T) => (Object.keys(value).length > 0 ? value : undefined);

export interface WriteOptions {
  /** Every target of the project. */
  targets: string[];
  /** Those that are listed as `NAME:own`, and so need no `except`. */
  ownOnly: string[];
  secrets: SecretStore;
}

/** The keys that keep a resource where it was found. */
export function placeKeys(members: ImportItem[], { targets, ownOnly }: WriteOptions): KeyValues {
  const byTarget = (pick: (item: ImportItem) => unknown) =>
    unlessEmpty(Object.fromEntries(members.flatMap((item) => (pick(item) ? [[item.target, pick(item)]] : []))));
  const pathsOf = ({ target }: ImportItem) => {
    const paths = unique(members.filter((item) => item.target === target).map(({ path }) => path));
    // A comma in a lone value would make a list of it.
    return paths.length > 1 || paths[0]?.includes(",") ? paths : paths[0];
  };
  const lacksIt = (target: string) => !ownOnly.includes(target) && !members.some((item) => item.target === target);
  return {
    "imported-from": byTarget(pathsOf),
    except: unlessEmpty(targets.filter(lacksIt)),
    output: byTarget(({ pinned, path }) => pinned && path),
    native: byTarget(({ native }) => unlessEmpty(native)),
  };
}

/** Keys as a source holds them: tokens escaped, and secrets moved out. */
export function safeKeys(keys: KeyValues, item: ImportItem, { secrets }: Pick<WriteOptions, "secrets">): KeyValues {
  return secrets.hideInValue(escapeTokens(keys, item.kind === "mcp"), item) as KeyValues;
}

/** The same for a text. */
export const safeBody = (body: string, from: FoundAt, secrets: SecretStore): string =>
  secrets.hideInProse(escapeTokens(body), from);

/** The item that decides how closely keys from all of these are searched for secrets. */
export const mostPrivate = (items: ImportItem[]) =>
  items.find(({ isIgnored }) => isIgnored) ?? (items[0] as ImportItem);

export const assetFiles = ({ assets = [] }: ImportItem, folder: string, items: ImportItem[]): WrittenSource[] =>
  assets.map(({ as, content, executable }) => ({ path: `${folder}/${as}`, content, executable, items }));

function writeGroup(group: Group, isLead: boolean, writing: WriteOptions): WrittenSource[] {
  const { kind, name, members, isRepeat } = group;
  const [base, ...others] = members;
  if (kind === "memory")
    return [
      {
        path: `xcaf/agents/${name.replace("/", "/memory/")}.md`,
        content: `${safeBody(base.body ?? "", base, writing.secrets)}\n`,
        items: members,
      },
    ];
  const folder = `xcaf/${getOwn<string>(FOLDERS, kind)}/${name}`;
  const bodyOf = (item: ImportItem) =>
    KINDS_WITH_BODY.includes(kind) ? safeBody(item.body ?? "", item, writing.secrets) : undefined;
  const { native, ...places } = placeKeys(members, writing);
  const keys = {
    ...safeKeys(base.fields, base, writing),
    default: isLead || undefined,
    artifacts: escapeTokens(unlessEmpty(unique((base.assets ?? []).map(({ as }) => as.split("/")[0])))),
    ...escapeTokens(places),
    ...safeKeys({ native }, { ...mostPrivate(members), name: base.name }, writing),
    ...(isRepeat && { targets: members.map(({ target }) => target), except: undefined }),
  };
  const header = { kind, version: "1.0", name, ...keys };
  const overrides = uniqueBy(others, ({ target }) => target).flatMap((item): WrittenSource[] => {
    const differing = Object.keys({ ...base.fields, ...item.fields }).filter(
      (key) => canonical(base.fields[key]) !== canonical(item.fields[key]),
    );
    const changes = safeKeys(
      Object.fromEntries(differing.map((key) => [key, item.fields[key] ?? null])),
      item,
      writing,
    );
    const body = item.body === base.body ? undefined : bodyOf(item);
    // Where a target's file merely lacks a key, that is either no difference in its output or a null under `native`.
    const onlyLacks = (key: string) => item.fields[key] === undefined && OPTIONAL_KEYS.includes(key);
    if (differing.every(onlyLacks) && !body) return [];
    return [
      {
        path: `${folder}/${kind}.${item.target}.xcaf`,
        content: manifestText({ kind, ...changes }, body),
        items: [item],
      },
    ];
  });
  return [
    { path: `${folder}/${kind}.xcaf`, content: manifestText(header, bodyOf(base)), items: members },
    ...overrides,
    ...assetFiles(base, folder, members),
  ];
}

export function writeGroups(groups: Group[], writing: WriteOptions): WrittenSource[] {
  // Contexts that a new target would put in one file need one of them to lead it.
  const contexts = groupBy(
    groups.filter(({ kind }) => kind === "context"),
    ({ members }) => `${members[0].fields.path}`,
  );
  const leads = new Set([...contexts.values()].flatMap((rivals) => (rivals.length > 1 ? [rivals[0]] : [])));
  return groups.flatMap((group) => writeGroup(group, leads.has(group), writing));
}
