import { catalogue, suggest } from "@xcaf/core/internal";

/** What can go wrong with a blueprint for one spawn or one session. */
export const scopeProblems = catalogue({
  RELAY_NOT_RUN: [
    "error",
    (runtime: string) => [
      `The relay has not run in this ${runtime} session, so no blueprint's text reaches its agents.`,
      "Start the session in the project's root, after `xcaf apply`. Trust the folder, and approve its hooks if the runtime asks.",
    ],
  ],
  RELAY_NOT_INSTALLED: [
    "error",
    (runtime: string, cause: string) => [
      `The relay, the hook that switches blueprints, is not in place for ${runtime}: ${cause}.`,
      "`xcaf apply` installs it where the project has blueprints (`xcaf help --xcaf blueprint`), and a new session then runs it. `xcaf apply --blueprint` works without it.",
    ],
  ],
  SCOPE_UNSUPPORTED: [
    "error",
    (runtime: string, what: string) => [
      `In ${runtime}, xcaf knows no way to ${what}.`,
      "Switch the checkout with `xcaf apply --blueprint`.",
    ],
  ],
  NO_SUBAGENTS: [
    "error",
    (runtime: string, consequence: string) => [
      `${runtime} has no subagents, so ${consequence}.`,
      "`xcaf use` switches its main agent, and `xcaf dispatch` runs a task or an agent in a session of its own.",
    ],
  ],
  SESSION_UNCLEAR: [
    "error",
    (runtime: string) => [
      `This is a ${runtime} session, but its shell does not show which one.`,
      "Find its id with `xcaf status`, and pass --session. A marker needs no id.",
    ],
  ],
  SESSION_UNKNOWN: [
    "error",
    (id: string, ids: string[]) => [
      `"${id}" does not name one session in which the relay has run.`,
      suggest(id, ids, "`xcaf status` lists them."),
    ],
  ],
  SESSION_HAS_CHOSEN: [
    "warning",
    (blueprint: string) => [
      `This session has the blueprint "${blueprint}", which outranks the checkout's, so its agents keep that text.`,
      "Switch it with `xcaf use`, or end its choice with `xcaf use --reset`.",
    ],
  ],
  BLUEPRINT_NEEDED: [
    "error",
    (names: string[]) => [
      "No blueprint is named, and the arguments name no session that had one.",
      `Pass --blueprint with one of: ${names.join(", ")}.`,
    ],
  ],
  NEEDS_START: [
    "warning",
    (blueprint: string, target: string, what: string[]) => [
      `Only the contexts and rules of "${blueprint}" arrive, and not: ${what.join(", ")}.`,
      `For those, start a session with \`xcaf start ${target} --blueprint ${blueprint}\`.`,
    ],
  ],
  PARENT_TEXT_CUT: [
    "warning",
    (blueprint: string) => [
      `"${blueprint}" is longer than this session's hooks can carry, so the agent is told that the rest is cut.`,
      "Run `xcaf apply`, which installs more hooks, and start a new session. A marker has no such limit.",
    ],
  ],
  BLUEPRINT_TEXTS_BEHIND: [
    "warning",
    (runtime: string) => [
      `A blueprint's text has changed since it was prepared for ${runtime}, so a marker gets the earlier one.`,
      "Run `xcaf use`, with no name, or `xcaf apply`.",
    ],
  ],
  CHECKOUT_SWITCHED: [
    "warning",
    (blueprint: string, count: number) => [
      `The blueprint "${blueprint}" is applied to the whole checkout, and changes ${count} of the files that git tracks or would add.`,
      `Run \`xcaf apply\` before you commit or pull. \`xcaf use ${blueprint}\` switches one session, and git sees nothing.`,
    ],
  ],
  BLUEPRINT_APPLIED: [
    "warning",
    (blueprint: string) => [
      `The blueprint "${blueprint}" is applied here, and --check compares with the baseline.`,
      "Run `xcaf apply` to return to the baseline. `xcaf use` switches without changing these files.",
    ],
  ],
  SPAWN_HOOK_CLASH: [
    "warning",
    (runtime: string, event: string) => [
      `One of the project's ${event} hooks seems to rewrite a spawn's input, as the relay does. ${runtime} may keep only one of the two changes, and say nothing.`,
      "Have that hook leave the spawn's input alone, or narrow its matcher.",
    ],
  ],
  START_NOT_SERVED: [
    "warning",
    (runtime: string, blueprint: string) => [
      `The relay never ran in that ${runtime} session. If it took a prompt, it did so without the contexts and rules of "${blueprint}".`,
      "Trust the folder, and approve its hooks if the runtime asks.",
    ],
  ],
  OVERLAY_LEAVES_OUT: [
    "warning",
    (runtime: string, what: string, why: string) => [`This ${runtime} session will lack ${what}.`, why],
  ],
  OVERLAY_CANNOT_HIDE: [
    "warning",
    (runtime: string, what: string[]) => [
      `The blueprint lacks these, but ${runtime} still loads them from the checkout: ${what.join(", ")}.`,
      "Agents are told to disregard such a text. To be rid of it all, move it out of the baseline.",
    ],
  ],
  OVERLAY_LIFTS: [
    "warning",
    (what: string[]) => [
      `The baseline has restrictions that may not hold in this session: ${what.join("; ")}.`,
      "Add them to the blueprint, and run `xcaf apply` if another blueprint is applied.",
    ],
  ],
});
