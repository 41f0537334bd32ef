import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { type CommandSpec, type Outcome, optionsOf } from "../flags/command-spec.js";
import { pick, toggle } from "../flags/options.js";
import { type CommonFlags, Output } from "../terminal/output.js";

/** `help apply` is `apply --help`, and `--xcaf` may stand alone. */
function withHelpForms(args: string[]): string[] {
  const asksForKind = args.some((arg) => /^--(xcaf|out)(=|$)/.test(arg));
  if (args[0] === "help" && !asksForKind) return [...args.slice(1), "--help"];
  return /^--(xcaf|out)(=|$)/.test(args[0] ?? "") ? ["help", ...args] : args;
}

function refuseExtraWord(parent: Command, command: Command): never {
  if (parent.args[0] === command.name()) command.error(`error: too many arguments for '${command.name()}'`);
  const known = parent
    .createHelp()
    .visibleCommands(parent)
    .map((each) => each.name());
  parent.error(`error: unknown subcommand '${command.args[0]}'. \`xcaf ${parent.name()}\` has ${known.join(", ")}.`);
}

interface Invocation {
  cacheVersion: string;
  onOutcome(outcome: Outcome): void;
}

function register(parent: Command, spec: CommandSpec, invocation: Invocation): void {
  const { usage, description, options = [], load, subcommands = [], isDefault, hidden } = spec;
  const command = parent.command(usage, { isDefault, hidden }).description(description);
  for (const subcommand of subcommands) register(command, subcommand, invocation);
  if (!load) return;
  for (const option of optionsOf(spec)) command.addOption(option);
  const words = [parent.parent?.name(), parent.name(), command.name()].filter(Boolean);
  command.showHelpAfterError(`\`${words.join(" ")} --help\` lists its flags.`);
  // commander gives a word that it does not know to the default subcommand, which would call it an extra argument.
  if (isDefault) command.allowExcessArguments();
  command.action(async () => {
    if (isDefault && command.args.length > command.registeredArguments.length) refuseExtraWord(parent, command);
    const flags = command.optsWithGlobals<CommonFlags>();
    const own = command.opts<CommonFlags>();
    const inapplicable = (["global", "config"] as const).find(
      (name) => flags[name] && !options.some((option) => option.name() === name),
    );
    if (inapplicable) command.error(`error: --${inapplicable} does not go with this command`);
    const merged = { ...flags, ...own, color: flags.color && own.color, cacheVersion: invocation.cacheVersion };
    invocation.onOutcome(await (await load()).run(merged as never, new Output(merged), command.args));
  });
}

/** Runs one command line, and returns its exit code, unless the command has done nothing. */
export async function run(args: string[], commands: CommandSpec[], cacheVersion: string): Promise<number | undefined> {
  // What follows `--` is a runtime's.
  const json = args.slice(0, args.includes("--") ? args.indexOf("--") : undefined).includes("--json");
  let exitCode: number | undefined = 0;
  const program = new Command("xcaf")
    .description(manifest.description)
    .version(`xcaf version ${manifest.version}`, "-v, --version")
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeErr: (text) => json || process.stderr.write(text),
      outputError: (text, write) => write(`${text}No file was changed.\n`),
    });
  for (const option of [
    ...pick("config", "global", "json"),
    toggle("--verbose", "show notes and long lists"),
    ...pick("noColor"),
  ])
    program.addOption(option);
  function onOutcome(outcome: Outcome): void {
    exitCode = typeof outcome === "boolean" ? Number(!outcome) : outcome;
  }
  for (const spec of commands) register(program, spec, { cacheVersion, onOutcome });

  try {
    await program.parseAsync(withHelpForms(args), { from: "user" });
    return exitCode;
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
