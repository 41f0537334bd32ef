import {
  type Fields,
  listOf,
  mapFields,
  oneOf,
  readFields,
  resolveModel,
  type Settings,
  type Spot,
} from "@xcaf/adapter-kit";
import { models, PERMISSION_MODES } from "./resources.js";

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

// One value of the wrong type makes Claude Code ignore the whole file, deny rules included, and say nothing.
const only = <T>(key: string, takes: string, accepts: (value: T) => boolean) => ({
  key,
  write: (value: T, spot: Spot) => (accepts(value) ? value : spot.drop(value, `It takes ${takes}.`)),
});

const permissions: Fields<NonNullable<Settings["permissions"]>> = {
  ...sameNames("allow deny ask additional-directories"),
  "default-mode": oneOf("defaultMode", PERMISSION_MODES),
  "disable-bypass-permissions-mode": {
    key: "disableBypassPermissionsMode",
    write: (value, spot) => (value === "disable" ? value : spot.unenforced('Its only value is "disable".')),
  },
};

export const settingsFields: Fields<Settings> = {
  model: { key: "model", write: (model, spot) => resolveModel(model, models, spot) ?? model },
  ...sameNames(`
    effort-level language output-style plans-directory otel-headers-helper auto-memory-directory
    include-git-instructions skip-dangerous-mode-permission-prompt auto-memory-enabled disable-all-hooks attribution
    respect-gitignore disable-skill-shell-execution always-thinking-enabled available-models env enabled-plugins`),
  "default-shell": oneOf("defaultShell", ["bash", "powershell"]),
  "cleanup-period-days": only<number>("cleanupPeriodDays", "1 or more", (days) => days > 0),
  "md-excludes": listOf("claudeMdExcludes"),
  agent: only("agent", "an agent's name", (name) => typeof name === "string"),
  worktree: only("worktree", "a map", isMap),
  "auto-mode": only("autoMode", "a map", isMap),
  "status-line": {
    key: "statusLine",
    write: ({ type = "command", command }, spot) =>
      type === "command" && command ? { type, command } : spot.drop(type, 'It needs a command and the type "command".'),
  },
  permissions: {
    key: "permissions",
    write: (rules, spot) => mapFields(permissions, rules, spot),
    read: (rules) => readFields(permissions, Object(rules)),
  },
  sandbox: {
    key: "sandbox",
    write: (value) => withKeys(value, camelCase),
    read: (value) => withKeys(value, kebabCase),
  },
};
