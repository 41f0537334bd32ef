// A hooks block as a flat list, with what a warning needs to say of each hook.
import type { HookEvents, HookHandler, Hooks, Resource } from "@xcaf/core";
import { fileNameOf } from "@xcaf/core/internal";
import { isGuardEvent } from "@xcaf/runner/internal";
import { type Rendering, type Spot, spotOf } from "./notes.js";

/** The dialect that the runner translates. It is also the one that the language's events and tools are named in. */
export const RUNNER_DIALECT = "claude";

export interface ListedHook {
  event: string;
  matcher?: string;
  handler: HookHandler;
  /** Its name in a message, such as `the hook guard.sh on Bash`. A command may hold a secret, so it is not quoted. */
  label: string;
  /** Its group. */
  spot: Spot;
}

export const typeOf = ({ type, url, prompt }: HookHandler): string =>
  type ?? (url ? "http" : prompt ? "prompt" : "command");

const SCRIPT =
  /[\w.@-]+\.(?:[cm]?[jt]s|(?:ba|z)?sh|py|rb|pl|php|ps1|cmd|bat)(?![\w.])|(?<=\.(?:xcaf|claude)\/hooks\/)[\w-]+(?![\w./-])/;

/** What a pack's hook starts with, to set its plugin's variables. */
const SETUP = /^export [^=\s]+=".*?"; (mkdir -p ".*?"; )?/;

export function labelOf(handler: HookHandler, matcher: string | undefined): string {
  const command = (handler.command ?? "").replace(SETUP, "");
  const program = fileNameOf(/(?:^|\s)["']?([\w./-]+)["']?(?:\s|$)/.exec(command)?.[1] ?? "");
  const name = SCRIPT.exec(command)?.[0] ?? program;
  return `the ${name ? `hook ${name}` : `${typeOf(handler)} hook`}${matcher ? ` on ${matcher}` : ""}`;
}

export const listGroup = (event: string, { matcher, hooks = [] }: HookEvents[string][number], spot: Spot) =>
  hooks.map((handler): ListedHook => ({ event, matcher, handler, label: labelOf(handler, matcher), spot }));

/** A group has a dialect of its own where blocks of different dialects have been joined. */
export const dialectOf = ({ dialect }: HookEvents[string][number], resource: Resource): string | undefined =>
  dialect ?? (resource.kind === "hooks" ? resource.dialect : undefined);

/** The block's hooks whose dialect passes `isWanted`. */
export function listHooks(rendering: Rendering, isWanted: (dialect: string | undefined) => boolean): ListedHook[] {
  const { hooks } = rendering.input;
  if (!hooks) return [];
  const events: HookEvents = hooks.events ?? {};
  return Object.entries(events).flatMap(([event, groups]) =>
    groups.flatMap((group, index) =>
      isWanted(dialectOf(group, hooks))
        ? listGroup(event, group, spotOf(rendering, hooks, ["events", event, index]))
        : [],
    ),
  );
}

/** The block's scripts that a text names. */
export const scriptsNamedIn = (text: string, { assets }: Pick<Hooks, "assets">): Hooks["assets"] =>
  assets.filter(({ path }) => text.includes(`hooks/${path}`));

export const textOfScript = ({ content }: Hooks["assets"][number]): string =>
  typeof content === "string" ? content : new TextDecoder().decode(content);

/** Whether the hook's command, or a script that it names or that one of those names, has this in it. */
export function mentions({ handler: { command = "" }, spot }: ListedHook, pattern: RegExp): boolean {
  const named = scriptsNamedIn(command, spot.resource).map(textOfScript).join("\n");
  const helpers = spot.resource.assets.filter(({ path }) => named.includes(fileNameOf(path).replace(/\.\w+$/, "")));
  return [command, named, ...helpers.map(textOfScript)].some((text) => pattern.test(text));
}

/** How a script refuses: by exit code 2, or in JSON. */
export const REFUSES = /(?:exit|exitCode|return)\W{1,4}2\b|["']?decision["']?\W{1,6}block|["']deny\\?["']/i;

/** Commands whose whole behaviour is in their own text. */
const INLINE = /^\s*(?:echo|printf|exit|true|false|test|\[|if|case|cat|grep|jq|touch|\S+ -[ce] )/;

/** Whether the hook runs a program whose text xcaf does not have. */
export const isOpaque = ({ handler: { command = "" }, spot }: ListedHook): boolean =>
  scriptsNamedIn(command, spot.resource).length === 0 && !INLINE.test(command);

/** The events, other than a tool call's, at which a hook can refuse: a prompt, or the end of a turn. */
export const TURN_EVENTS = /^(UserPromptSubmit|(Subagent)?Stop)$/;

/** Whether the hook is there to refuse something. */
export const isGuard = (hook: ListedHook): boolean =>
  isGuardEvent(hook.event) || hook.event === "BeforeTool" || (TURN_EVENTS.test(hook.event) && mentions(hook, REFUSES));

const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Says that the hook will do less than it reads, which for a guard is a restriction. `what` follows its name. */
export const weakened = (hook: ListedHook, what: string): undefined =>
  hook.spot[isGuard(hook) ? "unenforced" : "warn"](`${sentence(hook.label)} ${what}`);

/** Says that the hook acts otherwise, but refuses no less. */
export const changed = (hook: ListedHook, what: string): undefined => hook.spot.warn(`${sentence(hook.label)} ${what}`);

export const leftOut = (hook: ListedHook, why: string): undefined =>
  isGuard(hook) ? weakened(hook, `is left out. ${why}`) : hook.spot.drop(hook.label, why);
