// Finds what a pack's resource can run or grant, and what is left of it without consent.
import type { Manifest, ResourceKind } from "../model/kinds.js";
import { PACK_COPIES_FOLDER } from "../model/pack.js";
import { isRecord, mapValues, unique } from "../util/collections.js";
import { folderOf } from "../util/paths.js";
import type { Risk } from "./pack.js";

type Resource = Manifest<ResourceKind>;
type Values = Record<string, unknown>;

interface Finding {
  what: string;
  lines: string[];
  /** The resource without it. Left out, the whole resource waits for consent. */
  strip?(resource: Resource): Resource;
}

/** Each value below `key`, as `key.inner: value`. */
function linesOf(key: string, value: unknown): string[] {
  if (value === undefined) return [];
  if (isRecord(value)) return Object.entries(value).flatMap(([name, inner]) => linesOf(`${key}.${name}`, inner));
  if (Array.isArray(value) && value.some(isRecord)) return value.flatMap((item, at) => linesOf(`${key}[${at}]`, item));
  return [`${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`];
}

const linesOfKeys = (resource: Resource, keys: string[]) =>
  Object.entries(resource).flatMap(([key, value]) => (keys.includes(key) ? linesOf(key, value) : []));

const NOT_CONFIG = ["kind", "name", "description", "body", "assets", "origin", "artifacts", "dialect", "except"];

const EFFECTS: Partial<Record<ResourceKind, string>> = {
  hooks: "runs commands at a runtime's events",
  mcp: "starts a server, or connects to one",
  settings: "changes settings and permissions",
};

function wholeBlock(resource: Resource): Finding {
  const keys = Object.keys(resource).filter((key) => !NOT_CONFIG.includes(key));
  const what = EFFECTS[resource.kind];
  const scripts = resource.assets.map(({ source }) => `script: ${source}`);
  return { what: what ?? "", lines: what ? [...linesOfKeys(resource, keys), ...scripts] : [] };
}

/** Without its mode or its hooks an agent could do more than its author meant, so it waits as a whole. */
const agentRights = (resource: Resource): Finding => ({
  what: "has hooks, servers or a permission mode of its own",
  lines: linesOfKeys(resource, resource.kind === "agent" ? ["hooks", "mcp-servers", "permission-mode"] : []),
});

const approvedTools = (resource: Resource): Finding => ({
  what: "uses tools with no approval",
  lines:
    "allowed-tools" in resource && resource["allowed-tools"]?.length ? linesOfKeys(resource, ["allowed-tools"]) : [],
  strip: (whole) => ({ ...whole, "allowed-tools": undefined }) as Resource,
});

/** Keys that only describe. xcaf cannot know what a runtime does with any other that it passes on verbatim. */
const DESCRIPTIVE_KEYS = new Set(
  `name title description summary version author authors maintainer license compatibility homepage repository source url
  category tags keywords triggers metadata model effort color argument-hint when_to_use user-invocable
  disable-model-invocation globs paths alwaysApply`.split(/\s+/),
);

const describing = (keys: Values = {}, isDescriptive = true) =>
  Object.fromEntries(Object.entries(keys).filter(([key]) => DESCRIPTIVE_KEYS.has(key) === isDescriptive));

function verbatimKeys(resource: Resource): Finding {
  const { kind, native = {}, targets = {} } = resource;
  const options = Array.isArray(targets) ? {} : targets;
  const ofProvider = ({ "lowering-strategy": _strategy, ...keys }: Values = {}) => describing(keys, false);
  const lines = [
    ...Object.entries(native).flatMap(([target, keys]) => linesOf(`native.${target}`, describing(keys, false))),
    ...Object.entries(options).flatMap(([target, { provider, hooks }]) =>
      linesOf(`targets.${target}`, { provider: ofProvider(provider), hooks }),
    ),
  ];
  const strip = (whole: Resource) =>
    ({
      ...whole,
      native: mapValues(native, (keys) => describing(keys)),
      targets: Array.isArray(targets)
        ? targets
        : mapValues(options, (each) => ({ ...each, provider: describing(each.provider), hooks: undefined })),
    }) as Resource;
  return {
    what: "gives a runtime keys that xcaf cannot judge",
    lines: EFFECTS[kind] ? [] : lines,
    strip: kind === "agent" ? undefined : strip,
  };
}

const textOf = (resource: Resource): string =>
  resource.kind === "workflow"
    ? resource.steps.flatMap((step) => Object.values(step)).join("\n")
    : `${resource.body}\n${resource.kind === "agent" ? (resource["initial-prompt"] ?? "") : ""}`;

const matchesIn = (text: string, pattern: RegExp) => unique(text.match(pattern) ?? []);

const SHELL_SNIPPET = /(?<!\S)!`[^`]+`|```!\s[^`]*/g;
/** A command with a `dialect` may reach that runtime as it is, and runtimes differ in what they run. */
const ANY_SHELL_SNIPPET = /!`[^`]+`|```!\s[^`]*|!\{[^\n]*/g;

function shellSnippets(resource: Resource): Finding {
  const pattern = resource.kind === "command" && resource.dialect ? ANY_SHELL_SNIPPET : SHELL_SNIPPET;
  const isExpanded = ["skill", "command", "workflow"].includes(resource.kind);
  return {
    what: "runs shell commands when it is loaded",
    lines: isExpanded ? matchesIn(textOf(resource), pattern) : [],
  };
}

const FILE_MENTION = /(?<![\w`])@[{"]?[^\s`]+/g;
/**
 * In the home folder, absolute, above the project, hidden, or one user's own, as `project.vars.local` is.
 * `@/components` is a common alias, and no such path.
 */
const PRIVATE_PATH =
  /^@[{"]?(~\/|[a-z]:[\\/]|\/(etc|home|root|Users|proc|var|tmp)\/|\/\S*\.\w)|[@{"\\/]\.[\w.]|\.local\b/;

function privateImports(resource: Resource): Finding {
  const isExpanded = ["context", "rule", "skill", "command", "workflow"].includes(resource.kind);
  const mentions = isExpanded ? matchesIn(textOf(resource), FILE_MENTION) : [];
  return {
    what: "reads a hidden or local file, or one outside the project, into the prompt",
    lines: mentions.filter((mention) => PRIVATE_PATH.test(mention)),
  };
}

const hasDotFolder = (folder: string) => /(^|\/)\.[^/]/.test(folder);

/** A runtime may take a file in a dot folder for an agent, a command or a plugin of its own. */
const placeInConfig = (resource: Resource): Finding => ({
  what: "goes into a hidden folder",
  lines: resource.kind === "context" && hasDotFolder(resource.path ?? "") ? [`path: ${resource.path}`] : [],
});

function configAmongAssets({ kind, assets }: Resource): Finding {
  const hidden = assets.filter(({ path }) => kind !== "hooks" && hasDotFolder(folderOf(path)));
  return {
    what: "has hidden folders, which a runtime may read as config",
    lines: hidden.map(({ path }) => path),
    strip: (whole) => ({ ...whole, assets: assets.filter((asset) => !hidden.includes(asset)) }),
  };
}

const COPIED_FILE = new RegExp(`\\${PACK_COPIES_FOLDER}/[\\w./-]*`, "g");

/** The paths in the copies of packs that a resource names. */
export const copiedFilesIn = ({ assets: _assets, origin: _origin, ...keys }: Resource): string[] =>
  matchesIn(JSON.stringify(keys), COPIED_FILE);

const ownPrograms = (resource: Resource): Finding => ({
  what: "uses the pack's own files, which are then copied into the project",
  lines: copiedFilesIn(resource),
});

const CHECKS = [
  wholeBlock,
  agentRights,
  approvedTools,
  verbatimKeys,
  shellSnippets,
  privateImports,
  placeInConfig,
  configAmongAssets,
  ownPrograms,
];

/** `harmless` is what can be written with no consent, if anything can. */
export function risksOf(resource: Resource): { risks: Risk[]; harmless?: Resource } {
  const { kind, name, origin } = resource;
  const findings = CHECKS.map((check) => check(resource)).filter(({ lines }) => lines.length > 0);
  const risks = findings.map(({ what, lines }) => ({ kind, name, source: origin.files[0] ?? "", what, lines }));
  const harmless = findings.reduce<Resource | undefined>((rest, { strip }) => rest && strip?.(rest), resource);
  return { risks, harmless };
}
