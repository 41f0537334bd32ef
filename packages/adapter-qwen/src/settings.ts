import {
  checkNative,
  claimsIn,
  DECISIONS,
  type Fields,
  type Models,
  mapFields,
  modelField,
  type Output,
  oneOf,
  type PermissionRule,
  permissionRules,
  type Rendering,
  type Settings,
  type Spot,
  serverClaims,
  shapes,
  spotOf,
  writeFields,
} from "@xcaf/adapter-kit";
import { settingsFile } from "./layout.js";
import { entriesFor, isUnderNative, languageRules, nativeList } from "./permissions.js";
import { mcpDialect, models } from "./resources.js";

type Values = Record<string, unknown>;
type Permissions = NonNullable<Settings["permissions"]>;

/** `fast` is only for agents. */
const sessionModels: Models = { ...models, aliases: {} };

const APPROVAL_MODES = new Map([
  ["default", "default"],
  ["plan", "plan"],
  ["acceptEdits", "auto-edit"],
  ["auto", "auto"],
  ["bypassPermissions", "yolo"],
]);

/** A key in one of the file's sections. With `field`, its value is checked or translated first. */
const inSection = <T>(section: string, key: string, field?: { write(value: T, spot: Spot): unknown }) => ({
  write(value: T, spot: Spot) {
    const written = field ? field.write(value, spot) : value;
    return written === undefined ? undefined : { [section]: { [key]: written } };
  },
  read: (_: unknown, keys: Values) => Object(keys[section])[key],
});

function writePermissions(permissions: Permissions, spot: Spot<Settings>): Values {
  const { "default-mode": mode, "additional-directories": folders, ...rest } = permissions;
  const approvalMode = APPROVAL_MODES.get(mode ?? "");
  // `permissionRules` notes a mode that has no counterpart.
  const rules = permissionRules(approvalMode ? rest : { ...rest, "default-mode": mode }, spot);
  const isNew = ({ decision, entry }: PermissionRule) => !isUnderNative(spot.resource, decision, entry);
  const lists = DECISIONS.flatMap((decision) => {
    const entries = rules.filter((rule) => rule.decision === decision && isNew(rule)).flatMap(entriesFor(spot.input));
    return entries.length > 0 ? [[decision, [...new Set(entries)]]] : [];
  });
  return {
    ...(lists.length > 0 && { permissions: Object.fromEntries(lists) }),
    ...(approvalMode && { tools: { approvalMode } }),
    ...(folders?.length && { context: { includeDirectories: folders } }),
  };
}

function readPermissions(_: unknown, { permissions, tools, context }: Values): Values | undefined {
  const found = Object.entries({
    ...Object.fromEntries(DECISIONS.map((decision) => [decision, languageRules(Object(permissions)[decision])])),
    "default-mode": [...APPROVAL_MODES].find(([, own]) => own === Object(tools).approvalMode)?.[0],
    "additional-directories": Object(context).includeDirectories,
  }).filter(([, value]) => value !== undefined);
  return found.length > 0 ? Object.fromEntries(found) : undefined;
}

export const settingsFields: Fields<Settings> = {
  model: inSection("model", "name", modelField("name", sessionModels)),
  "effort-level": inSection("model", "reasoningEffort", oneOf("", ["low", "medium", "high", "xhigh", "max"])),
  language: inSection("general", "outputLanguage"),
  "respect-gitignore": {
    write: (respectGitIgnore) => ({ context: { fileFiltering: { respectGitIgnore } } }),
    read: (_, { context }) => Object(Object(context).fileFiltering).respectGitIgnore,
  },
  "auto-memory-enabled": inSection("memory", "enableManagedAutoMemory"),
  "plans-directory": "plansDirectory",
  env: "env",
  "disable-all-hooks": {
    key: "disableAllHooks",
    write(isDisabled, spot) {
      if (isDisabled && spot.input.relay) spot.warn("It turns the relay off too.");
      if (isDisabled && spot.resource.permissions?.deny?.some((entry) => /^(Bash|Read|Edit)\(/.test(entry)))
        spot.unenforced("It turns off the hook that enforces some denials of commands and paths.");
      return isDisabled;
    },
  },
  permissions: { write: writePermissions, read: readPermissions },
};

const { either, flag, keys, map, text, texts } = shapes;

const settingsShape = keys({
  "general ui model tools mcp security skills memory agents hooks mcpServers": map(),
  permissions: keys({ "allow ask deny": texts }),
  context: keys({ fileName: either(text, texts), includeDirectories: texts }),
  disableAllHooks: flag,
});

/** A list of rules under `native` would take the place of the translated one, and lose a rule that is added later. */
function valuesOf(settings: Settings, rendering: Rendering): Values {
  const values = writeFields(settingsFields, settings, rendering);
  const translated = Object(
    mapFields(settingsFields, settings, spotOf({ ...rendering, notes: [] }, settings)).permissions,
  );
  const joined = DECISIONS.flatMap((decision) => {
    const native = nativeList(settings, decision);
    return native ? [[decision, [...new Set([...native, ...(translated[decision] ?? [])])]]] : [];
  });
  if (joined.length === 0) return values;
  return { ...values, permissions: { ...Object(values.permissions), ...Object.fromEntries(joined) } };
}

export function settingsOutputs(rendering: Rendering): Output[] {
  const { scope, settings } = rendering.input;
  const needs = scope === "project" ? "Qwen Code asks you to approve a new or changed MCP server." : undefined;
  if (settings) checkNative(settingsShape, "It may be ignored or misread.", spotOf(rendering, settings));
  return [
    ...(settings ? [claimsIn(settingsFile, "settings", valuesOf(settings, rendering), settings)] : []),
    // Not .mcp.json, where it expands no variables. An entry here takes the place of that file's.
    ...serverClaims(rendering, mcpDialect, { ...settingsFile, key: "mcpServers", needs }),
  ];
}
