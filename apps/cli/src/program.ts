import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import { LISTED_KINDS } from "./list-kinds.js";
import { type CommonFlags, Output } from "./output.js";

type Handler = { run(flags: never, output: Output): Promise<boolean> };

/** An empty value is usually an unset shell variable, and must not pass for "everything". */
function filled(value: string): string {
  if (value.trim() === "") throw new InvalidArgumentError("It is empty.");
  return value;
}

const valued = (flags: string, description: string) => new Option(flags, description).argParser(filled);

const OPTIONS = {
  blueprint: () => valued("--blueprint <name>", "use this blueprint"),
  targets: () =>
    new Option("--target <id>", "only this target; may be repeated").argParser<string[]>((value, earlier = []) => [
      ...earlier,
      ...value.split(",").map((name) => filled(name).trim()),
    ]),
  varFile: () => valued("--var-file <file>", "more variables, from the project's root"),
  switching: () =>
    new Option("--switching <mode>", "how a switch reaches a running session").choices(["relay", "isolated", "files"]),
  outputDir: () => valued("--output-dir <folder>", "the root of the outputs, in place of the project's"),
  yes: () => new Option("-y, --yes", "do not ask"),
  dryRun: () => new Option("--dry-run", "show the full diff, and write nothing"),
  force: () => new Option("--force", "back up and replace what xcaf did not write"),
  backup: () => new Option("--backup", "back up every file that changes"),
  check: () => new Option("--check", "write nothing, and fail unless the outputs and xcaf.sum are up to date"),
};

const pick = (...names: (keyof typeof OPTIONS)[]) => names.map((name) => OPTIONS[name]());

function commands(): [name: string, description: string, options: Option[], load: () => Promise<Handler>][] {
  const changing = () => pick("targets", "yes", "dryRun", "force", "backup", "outputDir");
  return [
    [
      "apply",
      "write the project, or one blueprint of it, for its targets",
      [...pick("blueprint"), ...changing(), ...pick("check", "varFile", "switching")],
      () => import("./commands/apply.js"),
    ],
    [
      "validate",
      "check the sources and every blueprint, and write nothing",
      pick("blueprint", "targets", "varFile", "switching"),
      () => import("./commands/validate.js"),
    ],
    [
      "status",
      "show what is applied, what was edited and what is out of date",
      [...pick("blueprint", "targets", "outputDir"), new Option("--all", "list unchanged files too")],
      () => import("./commands/status.js"),
    ],
    [
      "list",
      "list resources and blueprints",
      [
        new Option("--blueprint [name]", "what this blueprint selects or, with no name, the blueprints"),
        ...Object.keys(LISTED_KINDS).map(
          (kind) => new Option(`--${kind} [text]`, `only ${kind} names, or those with this text`),
        ),
        valued("--target <id>", "as this target sees them"),
        ...pick("varFile"),
        // A blueprint is always listed resolved. xcaffold needs the flag.
        new Option("--resolved").hideHelp(),
      ],
      () => import("./commands/list.js"),
    ],
    ["clean", "remove what xcaf wrote, and nothing else", changing(), () => import("./commands/clean.js")],
  ];
}

const withCommonFlags = (command: Command, verbose: string) =>
  command
    .addOption(valued("--config <path>", "the project's folder, or a file in it"))
    .option("-g, --global", "work on the global sources, whose outputs go in the home folder")
    .option("--json", "print JSON only, errors included")
    .option(verbose, "show notes and long lists")
    .option("--no-color", "print no colours");

/** Runs one command line, and returns its exit code. */
export async function run(args: string[]): Promise<number> {
  const json = args.includes("--json");
  let ok = true;
  const program = withCommonFlags(new Command("xcaf"), "--verbose")
    .description(manifest.description)
    .version(`xcaf version ${manifest.version}`, "-v, --version")
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: (text, write) => json || write(`${text}No file was changed.\n`) });
  for (const [name, description, options, load] of commands()) {
    const command = program.command(name).description(description);
    for (const option of options) command.addOption(option);
    withCommonFlags(command, "-v, --verbose").action(async (own: CommonFlags) => {
      const before = program.opts<CommonFlags>();
      const flags = { ...before, ...own, color: before.color && own.color };
      ok = await (await load()).run(flags as never, new Output(flags));
    });
  }

  program
    .command("adapter")
    .description("work on adapters")
    .command("new")
    .description("write the package of an adapter for another runtime")
    .argument("<id>", "the target's name")
    .addOption(valued("--dir <folder>", "where to write it, in place of xcaf-adapter-<id>"))
    .option("--json", "print JSON only, errors included")
    .action(async (id: string, flags: { dir?: string }) => {
      ok = (await import("./commands/new-adapter.js")).run(id, flags.dir, new Output({ json }), json);
    });

  try {
    await program.parseAsync(args, { from: "user" });
    return ok ? 0 : 1;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    const message = error instanceof Error ? error.message : String(error);
    const diagnostic =
      error instanceof CommanderError
        ? { code: "USAGE", message: message.replace(/^error: /, ""), remedy: "Run `xcaf --help`." }
        : {
            code: "INTERNAL",
            message,
            remedy: "This is a fault in xcaf; please report it. `xcaf status` shows the state of the files.",
          };
    const diagnostics = [{ ...diagnostic, severity: "error" as const }];
    const output = new Output({ json });
    if (json) output.json({ event: "error", ok: false, diagnostics });
    else if (diagnostic.code === "INTERNAL") output.diagnostics(diagnostics);
    if (process.env.XCAF_DEBUG) console.error(error);
    return 1;
  }
}
