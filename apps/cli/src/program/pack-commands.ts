import type { Option } from "commander";
import type { PackAction } from "../commands/pack.js";
import type { CommandSpec } from "../flags/command-spec.js";
import { pick, repeated, toggle, valued } from "../flags/options.js";

const action = (usage: string, description: string, options: Option[] = []): CommandSpec => ({
  usage,
  description,
  options: [...options, ...pick("config", "global")],
  async load() {
    const { runnerOf } = await import("../commands/pack.js");
    return { run: runnerOf(usage.split(" ")[0] as PackAction) };
  },
});

/** A comma inside braces belongs to a glob. */
const splitItems = (value: string) => value.split(/,(?![^{]*\})/).map((item) => item.trim());

export const packCommands = (): CommandSpec => ({
  usage: "pack",
  description: "use skills, rules and plugins from a git repository, an npm package or a folder",
  subcommands: [
    action("add <source>", "add a pack: owner/repo, a git URL or its web page, npm:<package> or ./folder", [
      valued("--path <folder>", "the folder inside the source that is the pack"),
      repeated("--only <items>", "take only these, such as skill:triage or 'rule:go/*'; may be repeated", splitItems),
      valued("--at <folder>", "where its contexts and globs start, from the project's root"),
      valued("--name <name>", "what to call it"),
      toggle("--dry-run", "show what it holds, and write nothing"),
    ]),
    action("install", "fetch the git packs as xcaf.lock pins them, and pin new ones", [
      toggle("--frozen", "fail if xcaf.lock would have to change, as in CI"),
    ]),
    action("update [pack]", "move the pin of a git pack, or of all, and show what changes", [
      toggle("--diff", "show each file's changes"),
      toggle("--dry-run", "show what would change, and write nothing"),
    ]),
    action("remove <pack>", "take a pack out of the project"),
    { ...action("list [pack]", "show what each pack holds, and what was left out"), isDefault: true },
    action("allow <pack>", "show what a pack runs or grants, and ask for consent", [
      valued("--digest <digest>", "give consent with no question, by the digest that was shown"),
      toggle("--revoke", "take the consent back").conflicts("digest"),
      toggle("-y, --yes", "do not ask; this gives no consent"),
    ]),
  ],
});
