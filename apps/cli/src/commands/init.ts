import { init } from "@xcaf/workspace";
import { type CommonFlags, type Output, workspaceOptions } from "../terminal/output.js";
import { printImport } from "./import.js";
import { remember } from "./registry.js";

export interface Flags extends CommonFlags {
  target?: string[];
  yes?: boolean;
  upgrade?: boolean;
  allowCommands?: boolean;
}

const COMMANDS = "agents to run `xcaf use`, and the commands that only read, with no approval";

export async function run(flags: Flags, output: Output): Promise<boolean> {
  const question = flags.yes ? undefined : output.question;
  const confirmImport =
    question &&
    ((found: string[]) =>
      question(`There is config ${flags.global ? "in your home folder" : "here"} for ${found.join(", ")}. Import it?`));
  // A right is never granted by --yes alone.
  const offer = question && !flags.upgrade ? () => question(`Allow ${COMMANDS}?`) : undefined;
  const confirmAllow = flags.allowCommands ? async () => true : offer;
  const { imported, ...result } = await init({
    ...workspaceOptions(flags),
    targets: flags.target,
    upgrade: flags.upgrade,
    confirmImport,
    confirmAllow,
  });
  const { ok, files, targets, backup, allowed, diagnostics } = result;
  if (ok && !flags.global) await remember(flags);
  if (flags.json) output.json({ ...result, imported: imported && { ...imported, changes: undefined } });
  else if (!ok) output.diagnostics(diagnostics);
  else {
    if (imported) printImport(imported, flags, output);
    for (const file of files) output.line(`  + ${file}`, "green");
    if (backup) output.line(`A backup of what was replaced is in ${backup}`);
    if (allowed?.except.length)
      output.line(
        `xcaf wrote no rule that allows its commands for ${allowed.except.join(", ")}. If a runtime asks, allow them there.`,
      );
    if (!confirmAllow && !flags.global && !flags.upgrade)
      output.line(`\`xcaf init --upgrade --allow-commands\` allows ${COMMANDS}.`);
    const next = `xcaf apply${flags.global ? " --global" : ""}`;
    const switching = files.includes("xcaf/blueprints.xcaf") ? ", then `xcaf use build` in a session" : "";
    output.line(
      files.length > 0 ? `Ready for ${targets.join(", ")}. Run \`${next}\`${switching}.` : "Already up to date.",
      "green",
    );
  }
  return ok;
}
