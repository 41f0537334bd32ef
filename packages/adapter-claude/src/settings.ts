import {
  claimsIn,
  type Fields,
  hasIgnoredPath,
  isPermission,
  listOf,
  mapFields,
  type Output,
  permissionRules,
  type Rendering,
  readFields,
  resolveModel,
  type Settings,
  type SharedFile,
  type Spot,
  type WrongValue,
  withoutWrongValues,
  writeFields,
} from "@xcaf/adapter-kit";
import { models } from "./resources.js";
import { settingsShape } from "./settings-shape.js";

const camelCase = (key: string) => key.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
const isMap = (value: unknown): value is object => typeof value === "object" && value !== null && !Array.isArray(value);

const kebabCase = (key: string) => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

const withKeys = (value: unknown, rename: (key: string) => string): unknown =>
  isMap(value)
    ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [rename(key), withKeys(inner, rename)]))
    : value;

const sameNames = (keys: string) =>
  Object.fromEntries(
    keys
      .trim()
      .split(/\s+/)
      .map((key) => [key, camelCase(key)]),
  );

type Permissions = NonNullable<Settings["permissions"]>;

const permissions: Fields<Permissions> = sameNames(
  "allow deny ask additional-directories default-mode disable-bypass-permissions-mode",
);

/** Notes the restrictions that will not hold. Claude Code is the reference, so the rest are written as they are. */
function checkRestrictions({ ask, deny }: Permissions, spot: Spot): void {
  const native = Object(spot.resource.native.permissions);
  for (const rule of permissionRules({ ask, deny }, spot)) {
    const list = spot.resource.native.permissions === null ? null : native[rule.decision];
    const isReplaced = list === null || (Array.isArray(list) && !list.includes(rule.entry));
    if (isReplaced) rule.missed("The list under `native` takes the place of this one.");
    else if (hasIgnoredPath(rule)) rule.missed(`It ignores this rule. Write Edit(${rule.pattern}).`);
  }
}

/** An entry that the language refuses stays under `native`, and must not keep the others from the other targets. */
function readPermissions(found: unknown) {
  const fields = readFields(permissions, Object(found));
  for (const name of ["allow", "ask", "deny"]) {
    const list = fields[name];
    if (Array.isArray(list)) fields[name] = list.filter((entry) => typeof entry === "string" && isPermission(entry));
  }
  return fields;
}

export const settingsFields: Fields<Settings> = {
  model: { key: "model", write: (model, spot) => resolveModel(model, models, spot) ?? model },
  ...sameNames(`
    effort-level language output-style plans-directory otel-headers-helper auto-memory-directory
    include-git-instructions skip-dangerous-mode-permission-prompt auto-memory-enabled disable-all-hooks attribution
    respect-gitignore disable-skill-shell-execution always-thinking-enabled available-models env enabled-plugins
    default-shell cleanup-period-days`),
  "md-excludes": listOf("claudeMdExcludes"),
  ...sameNames("agent worktree auto-mode"),
  "status-line": { key: "statusLine", write: ({ type = "command", command }) => ({ type, command }) },
  permissions: {
    key: "permissions",
    write(rules, spot) {
      checkRestrictions(rules, spot);
      return mapFields(permissions, rules, spot);
    },
    read: readPermissions,
  },
  sandbox: {
    key: "sandbox",
    write: (value) => withKeys(value, camelCase),
    read: (value) => withKeys(value, kebabCase),
  },
};

const RESTRICTION = /^permissions(\.(deny|ask|disable|block)|$)|^sandbox|^disable/;

function noteLeftOut({ key, value, entry, takes }: WrongValue, settings: Settings, { notes }: Rendering): void {
  const field = kebabCase(key[0] ?? "");
  const isNative = key.reduce<unknown>((inner, step) => Object(inner)[step], settings.native) !== undefined;
  const restriction = RESTRICTION.test(key.join("."));
  const subject = `${JSON.stringify(value)} ${entry ? "in" : "as"} ${key.join(".")}`;
  notes.push({
    code: restriction ? "RESTRICTION_UNENFORCED" : "VALUE_DROPPED",
    severity: "warning",
    message: `${subject} is left out, since with it Claude Code ignores the whole file, deny rules included.`,
    remedy: `Correct or remove it. ${entry ? "An entry" : "The key"} takes ${takes}.`,
    resource: settings,
    key: [isNative || !(field in settings) ? "native" : field],
    restriction,
  });
}

/** The settings' claims, without the values that would make Claude Code ignore the file and say nothing. */
export function settingsClaims(file: SharedFile, settings: Settings, rendering: Rendering): Output {
  const withoutNative = writeFields(settingsFields, { ...settings, native: {} }, { ...rendering, notes: [] });
  const values = writeFields(settingsFields, settings, rendering);
  const { kept, wrong } = withoutWrongValues(values, settingsShape, withoutNative);
  for (const each of wrong) noteLeftOut(each, settings, rendering);
  const leftOut = wrong.map(({ key, value, entry }) => ({ key, value, entry }));
  return { ...claimsIn(file, "settings", kept, settings), ...(leftOut.length > 0 && { leftOut }) };
}
