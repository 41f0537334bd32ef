import { type CommandSpec, optionsOf } from "../flags/command-spec.js";
import { builtIns } from "../targets/built-ins.js";
import type { CommonFlags, Output } from "../terminal/output.js";

// Each script asks xcaf itself, so that it never goes out of date. A candidate is only ever data to the shell.
const SCRIPTS: Record<string, string> = {
  bash: `_xcaf() {
  COMPREPLY=()
  local word
  while IFS= read -r word; do COMPREPLY+=("$(printf %q "$word")"); done < <(xcaf __complete -- "\${COMP_WORDS[@]:1:COMP_CWORD-1}" ":\${COMP_WORDS[COMP_CWORD]}" 2>/dev/null)
}
complete -o default -F _xcaf xcaf`,
  zsh: `#compdef xcaf
_xcaf() {
  local -a found
  found=(\${(f)"$(xcaf __complete -- "\${(@)words[2,CURRENT-1]}" ":\${words[CURRENT]}" 2>/dev/null)"})
  (( $#found )) && compadd -- $found || _files
}
compdef _xcaf xcaf`,
  fish: `function __xcaf
  set -l typed (commandline -ct)
  set -l found (xcaf __complete -- (commandline -opc)[2..-1] ":$typed" 2>/dev/null)
  if set -q found[1]; printf '%s\\n' $found; else; __fish_complete_path "$typed"; end
end
complete -c xcaf -f -a '(__xcaf)'`,
  powershell: `Register-ArgumentCompleter -Native -CommandName xcaf -ScriptBlock {
  param($word, $ast, $position)
  $before = @($ast.CommandElements | Select-Object -Skip 1 | Where-Object { $_.Extent.EndOffset -lt $position } | ForEach-Object { "$_" })
  xcaf __complete '--' @before ":$word" 2>$null | ForEach-Object {
    if ($_ -match '^[\\w=./-]+$') { $_ } else { "'$([Management.Automation.Language.CodeGeneration]::EscapeSingleQuotedStringContent($_))'" }
  }
}`,
};

async function namesOf(kind: string): Promise<string[]> {
  const { resources } = await (await import("@xcaf/workspace")).list({ builtIns });
  return resources.flatMap((resource) => (resource.kind === kind ? [resource.name] : []));
}

async function packNames(): Promise<string[]> {
  const { packs } = await (await import("@xcaf/workspace")).listPacks({ builtIns });
  return packs.map(({ name }) => name);
}

async function candidatesAfter(commands: CommandSpec[], words: string[], isFlag: boolean): Promise<string[]> {
  let spec: Pick<CommandSpec, "usage" | "subcommands" | "options" | "load"> = {
    usage: "",
    subcommands: commands,
  };
  for (const word of words) spec = spec.subcommands?.find(({ usage }) => usage.split(" ")[0] === word) ?? spec;
  const options = spec.load ? optionsOf(spec) : [];
  const pending = options.find(
    ({ long, required }) => required && long === words.filter((word) => word !== "=").at(-1),
  );
  const wanted = pending ? pending.name() : isFlag ? undefined : /[<[](\w+)/.exec(spec.usage)?.[1];
  if (pending?.argChoices) return pending.argChoices;
  if (wanted === "target") return builtIns.map(({ id }) => id);
  if (wanted === "shell") return Object.keys(SCRIPTS);
  if (wanted === "kind" || wanted === "xcaf") return (await import("@xcaf/core/internal")).KINDS;
  if (wanted && ["blueprint", "agent", "brief"].includes(wanted)) return namesOf(wanted);
  if (wanted === "pack") return packNames();
  if (pending) return [];
  if (isFlag) return options.flatMap(({ long, hidden }) => (long && !hidden ? [long] : []));
  return (spec.subcommands ?? []).flatMap(({ usage, hidden }) => (hidden ? [] : usage.split(" ", 1)));
}

/** The last word is the one being typed, after a `:` that keeps an empty one from being lost. */
export const completerFor = (commands: CommandSpec[]) => ({
  async run(_: CommonFlags, output: Output, words: string[]): Promise<boolean> {
    // bash splits `--flag=value` into three words, and the other shells leave it as one.
    const [, flag, typed = ""] = /^:(?:(--[\w-]+)=|=$)?(.*)/.exec(words.at(-1) ?? "") ?? [];
    const before = [...words.slice(0, -1), ...(flag ? [flag] : [])];
    for (const word of await candidatesAfter(commands, before, typed.startsWith("-")))
      if (word.startsWith(typed)) output.line(flag ? `${flag}=${word}` : word);
    return true;
  },
});

export function run(flags: CommonFlags, output: Output, [shell = ""]: string[]): boolean {
  if (!Object.hasOwn(SCRIPTS, shell)) {
    const remedy = `Use one of: ${Object.keys(SCRIPTS).join(", ")}.`;
    return output.failure(
      [{ code: "USAGE", severity: "error", message: `There is no completion for "${shell}".`, remedy }],
      flags,
    );
  }
  output.line(SCRIPTS[shell]);
  return true;
}
