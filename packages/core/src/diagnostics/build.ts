import { catalogue } from "./diagnostic.js";

/** What a target loses or changes, and faults in what adapters return. */
export const buildProblems = catalogue({
  RESOURCE_TARGET_SKIPPED: [
    "info",
    (what: string, target: string) => [
      `${what} is left out for ${target}.`,
      "Change its `targets` or `except` to include it.",
    ],
  ],
  KIND_UNSUPPORTED: [
    "warning",
    (what: string, runtime: string, why: string, target: string) => [
      `${what} is not written for ${runtime}. ${why}`,
      `Add \`except: [${target}]\` to say that this is intended.`,
    ],
  ],
  FIELD_UNSUPPORTED: [
    "warning",
    (what: string, runtime: string, why: string) => [
      `${what} is dropped for ${runtime}. ${why}`,
      "If that does no harm, list FIELD_UNSUPPORTED under `accept` in project.xcaf. Or move the key to an override file, such as agent.<target>.xcaf, for a target that has it.",
    ],
  ],
  RESTRICTION_UNENFORCED: [
    "warning",
    (what: string, runtime: string, why: string) => [
      `${runtime} will not enforce ${what}. ${why}`,
      "Restrict it in the runtime's own settings, or leave the resource out with `except`.",
    ],
  ],
  EMULATED: [
    "info",
    (what: string, runtime: string, why: string) => [`${what} is emulated for ${runtime}. ${why}`, "Nothing to do."],
  ],
  RULE_ACTIVATION_UNSUPPORTED: [
    "warning",
    (name: string, activation: string, runtime: string) => [
      `${runtime} has no ${activation} rules, so the rule "${name}" is always on there.`,
      "Make it a skill to have it loaded on demand.",
    ],
  ],
  SIGN_IN_NOT_CARRIED: [
    "warning",
    (name: string, keys: string[], runtime: string) => [
      `The server "${name}" signs in with ${keys.join(" and ")}, which ${runtime} does not get.`,
      "Use `env`, `headers` or `oauth`, give this target its own key under `native`, or leave the server out with `except`.",
    ],
  ],
  ARGUMENTS_NOT_CARRIED: [
    "warning",
    (what: string, names: string[], runtime: string) => [
      `The ${what} names its arguments under \`native\` (${names.join(", ")}), so ${runtime} leaves them as text.`,
      "Write `$ARGUMENTS` or a position such as `$0`, or give this target its own text in an override file.",
    ],
  ],
  WORKFLOW_LOWERED: [
    "info",
    (name: string, into: string) => [`The workflow "${name}" is written as ${into}.`, "Nothing to do."],
  ],
  TEXT_LOADED_TWICE: [
    "warning",
    (runtime: string, what: string, files: string[], others: string[]) => [
      `${runtime} loads ${what} more than once, from ${files.join(" and ")}.`,
      others.length > 0
        ? `To stop it, use \`except\` to leave it out for this target or for ${others.join(", ")}.`
        : "To stop it, change its `output`.",
    ],
  ],
  TEXT_LEAKS: [
    "warning",
    (runtime: string, what: string, file: string, others: string[]) => [
      `${runtime} also loads ${what} from ${file}, which is written for ${others.join(", ")}.`,
      "To stop it, give it an `output` that only its own target reads, or make it the same for these targets.",
    ],
  ],
  TEXT_NOT_LOADED: [
    "warning",
    (runtime: string, what: string) => [
      `${runtime} does not load ${what}: every file that could hold it is hidden by another target's.`,
      "Give it an `output` that this runtime reads.",
    ],
  ],
  LAYOUT_SEARCH_STOPPED: [
    "warning",
    (steps: number) => [
      `The search for a layout of the contexts and rules stopped after ${steps} steps, so a better one may exist.`,
      "If another warning says that a text is loaded wrongly, give that text an `output`.",
    ],
  ],
  TARGET_UNLISTED: [
    "warning",
    (target: string, place: string, others: string[]) => [
      `${target} gets ${place} as it is written for ${others.join(", ")}: a target that the project does not list cannot change it.`,
      `Add ${target} to \`targets\`.`,
    ],
  ],
  TEXT_CUT: [
    "warning",
    (runtime: string, what: string, bytes: number, limit: number) => [
      `${runtime} cuts ${what} at ${limit} bytes, and it would hold ${bytes}.`,
      "Shorten it, or move text into skills.",
    ],
  ],
  NOT_ISOLATED: [
    "warning",
    (who: string, why: string) => [
      `${who} can still hold another blueprint's text: ${why}.`,
      "Where that matters, start a new session after the switch.",
    ],
  ],
  AGENT_NOT_ISOLATED: [
    "warning",
    (name: string, runtime: string, file: string) => [
      `The agent "${name}" has a blueprint of its own, but ${runtime} also gives it the applied text, such as ${file}.`,
      "Apply a blueprint with no contexts or rules while such agents work.",
    ],
  ],
  RELAY_UNVERIFIED: [
    "warning",
    (runtime: string) => [
      `The relay for ${runtime} is unverified: it follows the documentation, and has not been run against the runtime.`,
      "To be sure of a switch, start a new session after it.",
    ],
  ],
  NO_USER_LEVEL: ["error", (id: string) => [`The adapter "${id}" has no user-level config.`, "Use it in a project."]],
  RELAY_OVERFLOW: [
    "warning",
    (runtime: string, chars: number, capacity: number) => [
      `The relay can carry about ${capacity} characters to ${runtime}, and this text has ${chars}.`,
      "Agents are told that the rest is cut. Shorten the contexts and rules, or move text into skills.",
    ],
  ],
  OUTPUT_REPLACED: [
    "warning",
    (path: string) => [
      `This pass-through file replaces the generated ${path}.`,
      "Delete it to get the generated content, and use `native` for extra keys.",
    ],
  ],
  OUTPUT_COLLISION: [
    "error",
    (place: string, first: string, second: string) => [
      `${first} and ${second} disagree about ${place}.`,
      "Rename one, or give one an `output` of its own.",
    ],
  ],
  ADAPTER_FAILED: [
    "error",
    (id: string, cause: string) => [
      `The adapter "${id}" failed: ${cause}`,
      "Update the adapter, or report this to its author.",
    ],
  ],
});
