import type { Option } from "commander";
import { LISTED_KINDS } from "./list-kinds.js";
import { numeric, pick, toggle, valued } from "./options.js";
import type { Output } from "./output.js";

export interface Handler {
  run(flags: never, output: Output, args: string[]): Promise<boolean> | boolean;
}

export interface CommandSpec {
  /** Its name, then its arguments. */
  usage: string;
  description: string;
  options?: Option[];
  /** A command's code is loaded only when it runs. */
  load?(): Promise<Handler>;
  subcommands?: CommandSpec[];
  isDefault?: boolean;
}

const changing = () => pick("targets", "yes", "dryRun", "force", "backup", "outputDir", "config", "global");

const compiling = (): CommandSpec[] => [
  {
    usage: "apply",
    description: "write the project, or one blueprint of it, for its targets",
    options: [
      ...pick("blueprint", "varFile", "switching"),
      toggle("--require-live", "write nothing unless every change will reach the next subagent"),
      toggle("--check", "write nothing, and fail unless the outputs and xcaf.sum are up to date"),
      ...changing(),
    ],
    load: () => import("./commands/apply.js"),
  },
  {
    usage: "validate",
    description: "check the sources and every blueprint, and write nothing",
    options: pick("blueprint", "targets", "varFile", "switching", "config", "global"),
    load: () => import("./commands/validate.js"),
  },
  {
    usage: "status",
    description: "show what is applied, what was edited and what is out of date",
    options: [
      toggle("--all", "list unchanged files too"),
      ...pick("blueprint", "targets", "outputDir", "config", "global"),
    ],
    load: () => import("./commands/status.js"),
  },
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
    load: () => import("./commands/list.js"),
  },
  {
    usage: "clean",
    description: "remove what xcaf wrote, and nothing else",
    options: changing(),
    load: () => import("./commands/clean.js"),
  },
];

const measuring = (): CommandSpec[] => [
  {
    usage: "explain <agent>",
    description: "show what a subagent will start with, without running anything",
    options: [
      valued("--started-under <blueprint>", "the blueprint that the session began with"),
      ...pick("blueprint", "targets", "varFile", "config"),
    ],
    load: () => import("./commands/explain.js"),
  },
  {
    usage: "boundary",
    description: "show what each runtime locks for a session, and how that is known",
    options: pick("targets", "bin", "config"),
    load: () => import("./commands/boundary.js"),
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
    load: () => import("./commands/probe.js"),
  },
  {
    usage: "verify",
    description: "run the runtime on a copy of the project, and report what it loads",
    options: [
      ...pick("target", "blueprint", "bin"),
      toggle("--run-hooks", "let the project's own hooks, MCP servers and plugins run"),
      ...pick("timeout", "config"),
    ],
    load: () => import("./commands/verify.js"),
  },
];

const extending = (): CommandSpec[] => [
  {
    usage: "adapter",
    description: "work on adapters",
    subcommands: [
      {
        usage: "new <id>",
        description: "write the package of an adapter for another runtime",
        options: [valued("--dir <folder>", "where to write it, in place of xcaf-adapter-<id>")],
        load: () => import("./commands/new-adapter.js"),
      },
    ],
  },
];

export const commandTable = (): CommandSpec[] => [...compiling(), ...measuring(), ...extending()];
