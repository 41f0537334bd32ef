import { catalogue, suggest } from "./diagnostic.js";

/** Faults in how manifests fit together. */
export const projectProblems = catalogue({
  DEFINED_TWICE: [
    "error",
    (what: string, first: string) => [`${what} is already defined in ${first}.`, "Rename or remove one of the two."],
  ],
  RESOURCE_UNKNOWN: [
    "error",
    (kind: string, name: string, names: string[]) => [`There is no ${kind} named "${name}".`, suggest(name, names)],
  ],
  TARGET_UNKNOWN: [
    "error",
    (name: string, names: string[]) => [
      `Unknown target "${name}".`,
      `${suggest(name, names, "No adapter is installed.")} For another runtime, install its adapter or list it under \`adapters\`.`,
    ],
  ],
  BASE_NOT_FOUND: [
    "error",
    (base: string) => [
      `Found no manifest to extend at "${base}".`,
      base === "global"
        ? "Get the team's sources into ~/.xcaffold, or make your own with `xcaf init --global`. To share them through the repository, use `xcaf pack add`."
        : "`extends` takes `global` or the path of one .xcaf file.",
    ],
  ],
  BASE_EMPTY: [
    "warning",
    (base: string, folder: string) => [
      `Nothing is inherited from "${base}": \`extends\` takes only what that one file defines.`,
      `For all the sources of its project, run \`xcaf pack add ${folder}\` and remove \`extends\`.`,
    ],
  ],
  OVERRIDE_WITHOUT_BASE: [
    "error",
    (kind: string, name: string) => [
      `This file overrides the ${kind} "${name}", which does not exist.`,
      `Put it in the folder of that ${kind}'s manifest, or delete it.`,
    ],
  ],
  ASSET_MISSING: [
    "error",
    (path: string) => [`${path} does not exist or holds no file.`, "Create it, or remove what refers to it."],
  ],
  ASSETS_ABSENT: [
    "warning",
    (folder: string) => [`Artifacts are listed, but there is no ${folder}/.`, "Create it, or remove `artifacts`."],
  ],
  FILE_UNUSED: ["warning", (remedy: string) => ["Nothing uses this file.", remedy]],
  MEMORY_WITHOUT_AGENT: [
    "warning",
    (name: string) => [
      `The memory "${name}" belongs to no agent, so it is not written.`,
      "Name it `<agent>/<entry>`, or move it to xcaf/agents/<agent>/memory/.",
    ],
  ],
  PERMISSION_CONFLICT: ["warning", (conflict: string) => [`${conflict}.`, "Remove one of the two entries."]],
  PERMISSION_TOOL_UNKNOWN: [
    "warning",
    (entry: string) => [
      `"${entry}" names no tool that xcaf knows, so it may match nothing.`,
      "Write `Tool` or `Tool(pattern)`, and check the tool's name.",
    ],
  ],
  CONTEXT_AMBIGUOUS: [
    "error",
    (names: string[]) => [
      `Without a blueprint, the contexts ${names.join(", ")} share one file, and exactly one must lead it.`,
      "Give one `default: true`, give those that only blueprints use `default: false`, or set `default-blueprint`.",
    ],
  ],
  SINGLETON_UNCHOSEN: [
    "warning",
    (kind: string, names: string[]) => [
      `None of the ${kind} blocks (${names.join(", ")}) is used.`,
      `Name one "default", or choose one with \`${kind}:\` in a blueprint.`,
    ],
  ],
  PATTERN_UNMATCHED: [
    "warning",
    (entry: string, outcome: string, remedy: string) => [`"${entry}" ${outcome}.`, remedy],
  ],
  RESOURCE_UNSELECTED: [
    "warning",
    (what: string, outcome: string, key: string) => [
      `No blueprint selects the ${what}, so ${outcome}.`,
      `Name it under \`${key}\` in a blueprint, or delete it.`,
    ],
  ],
  ACCEPT_INVALID: [
    "error",
    (entry: string, fault: string, remedy: string) => [`"${entry}" cannot be accepted: ${fault}.`, remedy],
  ],
  ACCEPT_IGNORED: [
    "warning",
    (entry: string, why: string, remedy: string) => [`"${entry}" accepts nothing: ${why}.`, remedy],
  ],
  POLICY_VIOLATED: [
    "error",
    (policy: string, fault: string) => [`Policy "${policy}": ${fault}.`, "Change the source, or the policy."],
  ],
});
