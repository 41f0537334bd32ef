import type { CommandSpec } from "../flags/command-spec.js";
import { IMPORT_FILTERS, LISTED_KINDS } from "../flags/list-kinds.js";
import { numeric, pick, toggle, valued } from "../flags/options.js";
import { applyCommand, changing, statusCommand, useCommand } from "./cached-commands.js";
import { delegationCommands } from "./delegation-commands.js";
import { packCommands } from "./pack-commands.js";

const registryAction = (action: "list" | "add" | "remove" | "prune" | "info") => async () =>
  (await import("../commands/registry.js")).handlerFor(action);

const compiling = (): CommandSpec[] => [
  { ...applyCommand(), load: () => import("../commands/apply.js") },
  {
    usage: "validate",
    description: "check the sources, their text and an apply of every blueprint, and write nothing",
    options: pick("blueprint", "targets", "varFile", "switching", "config", "global"),
    load: () => import("../commands/validate.js"),
  },
  { ...statusCommand(), load: () => import("../commands/status.js") },
  {
    usage: "list",
    description: "list resources and blueprints",
    options: [
      toggle("--blueprint [name]", "what this blueprint selects or, with no name, the blueprints and their sizes"),
      ...Object.keys(LISTED_KINDS).map((kind) =>
        toggle(`--${kind} [text]`, `only ${kind} names, or those with this text`),
      ),
      valued("--target <id>", "as this target sees them"),
      ...pick("varFile", "config", "global"),
      // A blueprint is always listed resolved. xcaffold needs the flag.
      toggle("--resolved", "").hideHelp(),
    ],
    load: () => import("../commands/list.js"),
  },
  {
    usage: "clean",
    description: "remove what xcaf wrote, and nothing else",
    options: changing(),
    load: () => import("../commands/clean.js"),
  },
  {
    usage: "eject",
    description: "stop using xcaf: leave the baseline as plain files, with no relay and no records",
    options: pick("yes", "dryRun", "force", "backup", "varFile", "config", "global"),
    load: () => import("../commands/eject.js"),
  },
];

const choosing = (): CommandSpec[] => [
  { ...useCommand(), load: () => import("../commands/use.js") },
  {
    usage: "start <target> [arguments...]",
    description: "start a runtime with all of a blueprint; its own arguments follow --",
    options: [
      ...pick("blueprint"),
      toggle("--dry-run", "print the command and its environment, and start nothing"),
      ...pick("bin", "config"),
    ],
    load: () => import("../commands/start.js"),
  },
];

const starting = (): CommandSpec[] => [
  {
    usage: "init",
    description: "start a project here, from the config that is there or from an example",
    options: [
      toggle("--upgrade", "refresh the skills that init ships"),
      toggle(
        "--allow-commands",
        "let agents run `xcaf use`, and the commands that only read, with no approval",
      ).conflicts("global"),
      ...pick("targets", "yes", "global"),
    ],
    load: () => import("../commands/init.js"),
  },
  {
    usage: "import",
    description: "turn the runtimes' own files into sources, and bring edits back to theirs",
    options: [
      ...pick("targets", "yes"),
      toggle("--dry-run", "show what would be imported, and write nothing"),
      valued("--into <source>", "the source that takes an edit whose source cannot be told"),
      toggle("--include-ignored", "copy files that git ignores too, such as a skill's scripts"),
      ...Object.keys(IMPORT_FILTERS).map((kind) =>
        toggle(`--${kind} [name]`, `only the ${kind} kind, or the one with this name`),
      ),
      ...pick("config", "global"),
    ],
    load: () => import("../commands/import.js"),
  },
];

const measuring = (): CommandSpec[] => [
  {
    usage: "explain <agent-or-path>",
    description: "show what a subagent will start with or, for a path, which sources a generated file comes from",
    options: [
      toggle("--scope <scope>", "how the blueprint is given: by a marker, use, start or apply").choices([
        "spawn",
        "session",
        "start",
        "checkout",
      ]),
      valued("--session <id>", "in this session, by an id from `xcaf status`"),
      valued("--started-under <blueprint>", "the blueprint that the session began with"),
      ...pick("blueprint", "targets", "varFile", "config", "global"),
    ],
    load: () => import("../commands/explain.js"),
  },
  {
    usage: "boundary",
    description: "show what each runtime locks for a session, and how that is known",
    options: pick("targets", "bin", "config"),
    load: () => import("../commands/boundary.js"),
  },
  {
    usage: "probe",
    description: "measure what the installed runtime locks, against a scripted model",
    options: [
      ...pick("target", "bin"),
      toggle("--record [file]", "write the result as an adapter ships it").preset("boundary.json"),
      toggle("--save", "keep the result for this project, whose reports then prefer it"),
      toggle("--behavioral", "ask a real model, with your own login, and judge by the files that it makes"),
      numeric("--patience <seconds>", "how long a change may take before it counts as locked"),
      ...pick("yes", "timeout", "config"),
    ],
    load: () => import("../commands/probe.js"),
  },
  {
    usage: "verify",
    description: "run the runtime on a copy of the project, and report what it loads",
    options: [
      ...pick("target", "blueprint", "bin"),
      toggle("--run-hooks", "let the project's own hooks, MCP servers and plugins run"),
      ...pick("timeout", "config"),
    ],
    load: () => import("../commands/verify.js"),
  },
];

const extending = (): CommandSpec[] => [
  {
    usage: "graph [file]",
    description: "show what refers to what",
    options: [
      toggle("--format <format>", "how to print it")
        .choices(["terminal", "mermaid", "dot", "json"])
        .default("terminal"),
      valued("-a, --agent <name>", "only this agent, and what it leads to"),
      valued("-p, --project <name>", "a project from the registry").conflicts("global"),
      toggle("-f, --full", "with every resource and its details"),
      toggle("--scan-output", "add what the runtimes' folders hold and no source declares"),
      toggle("--all", "every project in the registry").conflicts(["global", "project"]),
      ...pick("blueprint", "config", "global"),
    ],
    load: () => import("../commands/graph.js"),
  },
  {
    usage: "export",
    description: "write the project as a plugin",
    options: [
      valued("--output <folder>", "where to write it").makeOptionMandatory(),
      valued("--target <id>", "whose plugin format"),
      valued("--format <format>", "the target's own plugin, or the Agent Plugins standard").choices([
        "plugin",
        "agent-plugins",
      ]),
      ...pick("blueprint", "varFile", "dryRun", "force", "config"),
    ],
    load: () => import("../commands/export.js"),
  },
  {
    usage: "registry",
    description: "keep a list of your projects",
    subcommands: [
      { usage: "list", description: "list them", isDefault: true, load: registryAction("list") },
      { usage: "add <path>", description: "add one", load: registryAction("add") },
      { usage: "remove <project>", description: "forget one, by name or path", load: registryAction("remove") },
      {
        usage: "prune",
        description: "forget those whose folder is gone",
        options: [toggle("--dry-run", "only list them")],
        load: registryAction("prune"),
      },
      { usage: "info <project>", description: "show one, by name or path", load: registryAction("info") },
    ],
  },
  {
    usage: "schema [kind]",
    description: "print the JSON Schema of one kind, or of all",
    load: () => import("../commands/schema.js"),
  },
  {
    usage: "completion <shell>",
    description: "print the completion script for bash, zsh, fish or powershell",
    load: () => import("../commands/completion.js"),
  },
  {
    usage: "__complete [words...]",
    description: "",
    hidden: true,
    load: async () => (await import("../commands/completion.js")).completerFor(commandTable()),
  },
  {
    usage: "help [command...]",
    description: "show a command's flags, or a kind's keys",
    options: [
      valued("--xcaf <kind>", "show this kind's keys"),
      toggle("--out [folder]", "write a template of that kind").preset("."),
    ],
    load: () => import("../commands/help.js"),
  },
  {
    usage: "adapter",
    description: "work on adapters",
    subcommands: [
      {
        usage: "new <id>",
        description: "write the package of an adapter for another runtime",
        options: [valued("--dir <folder>", "where to write it, in place of xcaf-adapter-<id>")],
        load: () => import("../commands/new-adapter.js"),
      },
    ],
  },
];

export const commandTable = (): CommandSpec[] => [
  ...starting(),
  ...compiling(),
  packCommands(),
  ...choosing(),
  ...measuring(),
  ...delegationCommands(),
  ...extending(),
];
