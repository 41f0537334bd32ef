import type { Draft } from "@xcaf/core";
import { isRecord } from "@xcaf/core/internal";
import { mentionsRelay } from "@xcaf/relay/internal";
import { mentionsRunner } from "@xcaf/runner/internal";
import { readFields } from "../render/fields.js";
import type { HookDialect } from "../render/hooks.js";
import { languageNames, type ToolNames } from "../render/tools.js";
import type { ReaderPart, Values } from "./reading.js";

interface HookOptions {
  /** The runtime's folder, whose `hooks/` holds the scripts. */
  folder: string;
  /** The key that holds the events. */
  key?: string;
  tools?: ToolNames;
  /** The file is at user level. */
  isGlobal?: boolean;
}

/** A pack's copy may have a folder of the same name as the project's scripts. */
const IN_PACK_COPY = /\.xcaf-packs\/\S{1,200}\/$/;

/** At user level xcaf names its scripts from `$HOME`. A path that is spelled in any other way has to stay as it is. */
const withPortableScripts = (command: string, { folder, isGlobal }: HookOptions) =>
  isGlobal
    ? command
        .replaceAll(`$HOME/${folder}/hooks/`, ".xcaf/hooks/")
        .replaceAll(`$HOME"/${folder}/hooks/`, () => '$XCAF_PROJECT_DIR"/.xcaf/hooks/')
    : command.replaceAll(`${folder}/hooks/`, (written, offset: number) =>
        IN_PACK_COPY.test(command.slice(0, offset)) ? written : ".xcaf/hooks/",
      );

function groupOf(entry: Values, dialect: HookDialect, options: HookOptions): Values {
  const { tools } = options;
  const portable = (command: string) =>
    withPortableScripts(command, options)
      .replaceAll(dialect.root, () => "$XCAF_PROJECT_DIR")
      .replaceAll(`\${${dialect.root.slice(1)}}`, () => "${XCAF_PROJECT_DIR}")
      .replaceAll(`\${${dialect.root.slice(1)}:`, () => "${XCAF_PROJECT_DIR:");
  const handlers = (Array.isArray(entry.hooks) ? entry.hooks : [entry]).filter(isRecord).map((handler) => {
    const { type, command, ...rest } = readFields(dialect.fields ?? {}, handler);
    return {
      type: type === "command" ? undefined : type,
      command: typeof command === "string" ? portable(command) : command,
      ...rest,
    };
  });
  const { matcher } = entry;
  const names = tools && typeof matcher === "string" ? languageNames(matcher.split("|"), tools) : [];
  return { matcher: names.length > 0 ? names.join("|") : matcher, hooks: handlers };
}

/** An entry without the runner's hook. Someone may have added their own to its group. */
function withoutRunner(entry: unknown): unknown[] {
  const isRunners = (value: unknown) => mentionsRunner(JSON.stringify(value));
  if (!isRunners(entry)) return [entry];
  const others = isRecord(entry) && Array.isArray(entry.hooks) ? entry.hooks.filter((hook) => !isRunners(hook)) : [];
  return others.length > 0 ? [{ ...Object(entry), hooks: others }] : [];
}

/** A draft for each entry of a hooks file, but for the relay's and the runner's. Each carries the scripts. */
export const hooks =
  (path: string, dialect: HookDialect, options: HookOptions): ReaderPart =>
  (reading) => {
    const { folder, key = "hooks" } = options;
    const scripts = `${folder}/hooks/`;
    const assets = reading.files
      .filter((file) => file.path.startsWith(scripts) && file.path !== path && !mentionsRelay(file.path))
      .map((file) => ({ ...file, as: file.path.slice(scripts.length) }));
    const entries = Object.entries(reading.config(path)?.[key] ?? {}).flatMap(([event, list]) =>
      (Array.isArray(list) ? list : [])
        .filter((value) => !mentionsRelay(JSON.stringify(value)))
        .flatMap(withoutRunner)
        .map((value) => ({ event, value })),
    );
    return entries.map(({ event, value }): Draft => {
      const name = Object.keys(dialect.events).findLast((each) => dialect.events[each] === event);
      const fields = name && isRecord(value) ? { events: { [name]: [groupOf(value, dialect, options)] } } : {};
      return { kind: "hooks", name: "default", fields, path, part: { key: [key, event], value }, assets };
    });
  };
