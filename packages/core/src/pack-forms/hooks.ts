import type { PackConfig } from "../adapter/pack-form.js";
import type { KeyValues } from "../import/values.js";
import { canonical, isRecord, once, uniqueBy } from "../util/collections.js";
import { type ConfigEntry, draftsOfEntry, entriesOf } from "./config.js";
import { commandInProject, commandLineOf } from "./hook-commands.js";
import { leaveOut, type PackDraft, type PackPlugin } from "./plugin.js";
import { keepsData, leavesCopy, optionPattern } from "./variables.js";

/** These only label a hook. The language has no key for them, and with them the hook would reach one runtime only. */
const withoutLabels = ({ name: _name, description: _description, ...rest }: KeyValues) => rest;

function readEvent(plugin: PackPlugin, part: PackConfig, entry: ConfigEntry, withData: () => boolean): PackDraft[] {
  const { name: event, value, origin } = entry;
  const leave = (why: string) => leaveOut(plugin, origin, `a hook at ${event} ${why}`);

  function handlerInProject(handler: unknown): KeyValues[] {
    if (!isRecord(handler)) return leave("is not a map");
    const { args, ...rest } = withoutLabels(handler);
    if ((rest.type ?? "command") !== "command") return [rest];
    if (typeof rest.command !== "string" || !rest.command.trim()) return leave("has no `command`");
    const written = Array.isArray(args) ? commandLineOf([rest.command, ...args]) : rest.command;
    const option = optionPattern(plugin.form).exec(JSON.stringify(handler));
    if (option) return leave(`needs ${option[0]}, which only an installed plugin has`);
    const command = commandInProject(written, rest.shell, plugin, withData());
    return leavesCopy(command, plugin) ? leave("names a path outside the pack") : [{ ...rest, command }];
  }

  function groupInProject(group: unknown): KeyValues[] {
    if (!isRecord(group) || !Array.isArray(group.hooks)) return handlerInProject(group);
    const hooks = group.hooks.flatMap(handlerInProject);
    return hooks.length > 0 ? [{ ...withoutLabels(group), hooks }] : [];
  }

  if (!Array.isArray(value)) return isRecord(value) ? leave("is not in a list") : [];
  return draftsOfEntry(plugin, part, event, value.flatMap(groupInProject)).map((draft) => ({ ...draft, origin }));
}

export function readHooks(plugin: PackPlugin): PackDraft[] {
  const { hooks: part } = plugin.form;
  if (!part) return [];
  const withData = once(() => keepsData(plugin));
  const drafts = entriesOf(plugin, part, ["hooks"]).flatMap((entry) => readEvent(plugin, part, entry, withData));
  return uniqueBy(drafts, (draft) => canonical(draft.part));
}
