import { catalogue, suggest } from "./diagnostic.js";

/** Faults in one file, found without looking at any other. */
export const manifestProblems = catalogue({
  NOT_UTF8: ["error", () => ["This file is not UTF-8 text (it may be UTF-16 or Latin-1).", "Save it as UTF-8."]],
  LIMIT_EXCEEDED: ["error", (what: string, remedy: string) => [`Past a limit: ${what}.`, remedy]],
  YAML_SYNTAX: [
    "error",
    (cause: string, remedy = 'Check the indentation, and quote a value that holds ": " or starts with a symbol.') => [
      `Not valid YAML: ${cause}.`,
      remedy,
    ],
  ],
  NOT_A_MANIFEST: [
    "error",
    () => [
      "Expected a header of `key: value` lines here.",
      "A file with a body starts with `---`, then the header, then `---` and the body.",
    ],
  ],
  KIND_MISSING: [
    "error",
    () => ["This manifest has no `kind`, and its path implies none.", "Add a line such as `kind: rule`."],
  ],
  KIND_UNKNOWN: ["error", (kind: string, kinds: string[]) => [`Unknown kind "${kind}".`, suggest(kind, kinds)]],
  KIND_IGNORED: [
    "warning",
    (kind: string) => [`A manifest of kind "${kind}" produces nothing.`, "Delete it if nothing refers to it."],
  ],
  VERSION_UNSUPPORTED: [
    "error",
    (version: string) => [`Manifest version "${version}" is not supported.`, 'Use `version: "1.0"`, or upgrade xcaf.'],
  ],
  KEY_UNKNOWN: ["error", (key: string, keys: string[]) => [`Unknown key "${key}".`, suggest(key, keys)]],
  KEY_MISSING: ["error", (key: string, example: string) => [`"${key}" is required.`, `Add \`${key}: ${example}\`.`]],
  VALUE_INVALID: ["error", (key: string, fault: string, remedy: string) => [`"${key}" ${fault}.`, remedy]],
  NAME_INVALID: ["error", (name: string, fault: string) => [`"${name}" cannot be a name: ${fault}.`, "Rename it."]],
  PATH_UNSAFE: [
    "error",
    (path: string, fault: string) => [
      `The path "${path}" is refused: ${fault}.`,
      "Use a relative path, written with /, that stays inside the project.",
    ],
  ],
  PATH_DISAGREES: [
    "warning",
    (key: string, declared: string, implied: string) => [
      `The ${key} is "${declared}", but the file's path implies "${implied}".`,
      `"${declared}" is used. Move the file or change the ${key} so that they agree.`,
    ],
  ],
  BODY_NOT_ALLOWED: ["error", () => ["A project manifest takes no body.", "Move the text to a `kind: context` file."]],
  BODY_IGNORED: [
    "warning",
    (what: string) => [`${what} is not used.`, "Remove it, or move its content into the header."],
  ],
  VARS_SYNTAX: ["error", (fault: string) => [`This line ${fault}.`, "Write one `name = value` on each line."]],
  VARIABLE_UNKNOWN: [
    "error",
    (name: string, names: string[]) => [
      `Unknown variable "${name}".`,
      name.startsWith("secret-")
        ? "It is a secret, so each clone sets its own: define it in xcaf/project.vars.local."
        : suggest(name, names, "Define it in xcaf/project.vars, or write `$${` for a literal `${`."),
    ],
  ],
  SECRET_REFERENCED: [
    "warning",
    (name: string, environment: string) => [
      `In place of the secret ${name}, this server is given a reference to the environment variable ${environment}.`,
      `Set ${environment} where the runtime starts. A file that git ignores gets the value itself, if xcaf/project.vars.local has it.`,
    ],
  ],
  ENV_NOT_ALLOWED: [
    "error",
    (name: string) => [
      `The environment variable ${name} may not be read.`,
      "List it under `allowed-env-vars` in project.xcaf, or write `$${` for a literal `${`.",
    ],
  ],
  ENV_UNSET: ["error", (name: string) => [`The environment variable ${name} is not set.`, "Set it and run again."]],
  REFERENCE_INVALID: [
    "error",
    (token: string, fault: string, hint: string) => [
      `${token} ${fault}.`,
      `${hint} For literal text, write $${token}.`,
    ],
  ],
  INVISIBLE_CHARACTER: [
    "warning",
    (characters: string) => [
      `An editor shows nothing here, but a model or a shell gets ${characters}.`,
      "Delete them. To keep one in a manifest's header, write it as an escape inside double quotes.",
    ],
  ],
  BIDI_CHARACTER: [
    "warning",
    (characters: string) => [
      `An editor may show this line in another order than a model or a shell reads it, because of ${characters}.`,
      "Delete those characters, and read the line again.",
    ],
  ],
  CIRCULAR: [
    "error",
    (chain: string[]) => [`Circular reference: ${chain.join(" -> ")}.`, "Remove one link of the circle."],
  ],
});
