import { init } from "@xcaf/workspace";
import { type CommonFlags, type Output, workspaceOptions } from "../terminal/output.js";
import { printImport } from "./import.js";
import { remember } from "./registry.js";

export interface Flags extends CommonFlags {
  target?: string[];
  yes?: boolean;
  upgrade?: boolean;
}

export async function run(flags: Flags, output: Output): Promise<boolean> {
  const question = flags.yes ? undefined : output.question;
  const confirmImport =
    question && ((found: string[]) => question(`There is config here for ${found.join(", ")}. Import it?`));
  const { imported, ...result } = await init({
    ...workspaceOptions(flags),
    targets: flags.target,
    upgrade: flags.upgrade,
    confirmImport,
  });
  const { ok, files, targets, backup, diagnostics } = result;
  if (ok && !flags.global) await remember(flags);
  if (flags.json) output.json({ ...result, imported: imported && { ...imported, changes: undefined } });
  else if (!ok) output.diagnostics(diagnostics);
  else {
    if (imported) printImport(imported, flags, output);
    for (const file of files) output.line(`  + ${file}`, "green");
    if (backup) output.line(`A backup of what was replaced is in ${backup}`);
    const next = `xcaf apply${flags.global ? " --global" : ""}`;
    const switching = files.includes("xcaf/blueprints.xcaf") ? ", then switch with `xcaf apply --blueprint build`" : "";
    output.line(
      files.length > 0 ? `Ready for ${targets.join(", ")}. Run \`${next}\`${switching}.` : "Already up to date.",
      "green",
    );
  }
  return ok;
}
