import type { Diagnostic } from "@xcaf/core";
import {
  addPack,
  allowPack,
  installPacks,
  listPacks,
  type PackResult,
  type PackSummary,
  removePack,
  updatePacks,
} from "@xcaf/workspace";
import { changesAsJson } from "../reports/changes.js";
import { printConsent, printPack, printRisks, printUpdate, RevealingOutput, shortId } from "../reports/packs.js";
import { interruptible } from "../terminal/interrupt.js";
import { type CommonFlags, type Output, workspaceOptions } from "../terminal/output.js";

interface Flags extends CommonFlags {
  path?: string;
  only?: string[];
  at?: string;
  name?: string;
  dryRun?: boolean;
  frozen?: boolean;
  diff?: boolean;
  digest?: string;
  revoke?: boolean;
  yes?: boolean;
}

/** Runs a command that may start git. */
const fetching = (flags: Flags, work: (options: object) => Promise<PackResult>) =>
  interruptible((signal) =>
    work({ ...workspaceOptions(flags), signal, interactive: Boolean(process.stdin.isTTY && process.stderr.isTTY) }),
  );

function report(result: PackResult, flags: Flags, output: Output, print: (pack: PackSummary) => void): boolean {
  const { ok, packs, changed, diagnostics } = result;
  if (flags.json) {
    const withoutBytes = packs.map(({ update, ...pack }) => ({
      ...pack,
      update: update && { ...update, files: update.files && changesAsJson(update.files, flags.diff) },
    }));
    output.json({ ...result, packs: withoutBytes });
    return ok;
  }
  for (const pack of packs) print(pack);
  output.diagnostics(diagnostics);
  const files = changed.join(" and ");
  if (flags.dryRun && ok)
    output.line(`Dry run: ${files ? `${files} would change` : "nothing to do"}. No file was changed.`);
  else if (files)
    output.line(`Changed ${files}. Run ${output.command("apply")} to bring the outputs up to date.`, "green");
  return ok;
}

/** For a command that either does all of its work or none. */
function reportChange(result: PackResult, flags: Flags, output: Output, print: (pack: PackSummary) => void): boolean {
  if (!report(result, flags, output, print) && !flags.json) output.aside("No file was changed.");
  return result.ok;
}

function sayIfNone({ ok, packs }: PackResult, flags: Flags, output: Output): void {
  if (ok && packs.length === 0 && !flags.json)
    output.line(`The project has no packs. ${output.command("pack add")} adds one.`);
}

function printInstalled(pack: PackSummary, output: Output): void {
  const { name, action, commit, installed } = pack;
  if (action) output.line(`${name}: ${action} at ${shortId(commit)}.`);
  else if (installed) output.line(`${name}: already here.`);
  printConsent(pack, output);
}

function whyNotMoved({ source, commit, action }: PackSummary): string {
  if (commit) return `${action ?? "already"} at ${shortId(commit)}`;
  return source.startsWith("npm:") ? "your package manager updates it" : "it is a folder, and is read as it is";
}

const actions = {
  async add(flags: Flags, output: Output, [source = ""]: string[]) {
    const { path, only, at, name, dryRun } = flags;
    const result = await fetching(flags, (options) => addPack({ ...options, source, path, only, at, name, dryRun }));
    return reportChange(result, flags, output, (pack) => pack.installed && printPack(pack, output, flags.verbose));
  },

  async install(flags: Flags, output: Output) {
    const result = await fetching(flags, (options) => installPacks({ ...options, frozen: flags.frozen }));
    sayIfNone(result, flags, output);
    return report(result, flags, output, (pack) => printInstalled(pack, output));
  },

  async update(flags: Flags, output: Output, [name]: string[]) {
    const result = await fetching(flags, (options) => updatePacks({ ...options, name, dryRun: flags.dryRun }));
    sayIfNone(result, flags, output);
    return reportChange(result, flags, output, (pack) =>
      pack.update ? printUpdate(pack, output, flags) : output.line(`${pack.name}: ${whyNotMoved(pack)}.`),
    );
  },

  async remove(flags: Flags, output: Output, [name = ""]: string[]) {
    const result = await removePack({ ...workspaceOptions(flags), name });
    return reportChange(result, flags, output, () => output.line(`Removed the pack ${name}.`));
  },

  async list(flags: Flags, output: Output, [name]: string[]) {
    const result = await listPacks({ ...workspaceOptions(flags), name });
    sayIfNone(result, flags, output);
    return report(result, flags, output, (pack) => printPack(pack, output, flags.verbose || name !== undefined));
  },

  async allow(flags: Flags, output: Output, [name = ""]: string[]) {
    const { digest, revoke } = flags;
    const question = flags.yes ? undefined : output.question;
    let wasShown = false;
    const confirm =
      question &&
      ((pack: PackSummary, warnings: Diagnostic[]) => {
        printRisks(pack, output);
        output.diagnostics(warnings);
        wasShown = true;
        return question("Allow this, for everyone who applies the project?", "no");
      });
    const result = await allowPack({ ...workspaceOptions(flags), name, digest, revoke, confirm });
    return reportChange(result, flags, output, (pack) => {
      if (revoke) return output.line(pack.action ? `${name} is no longer allowed.` : `${name} was not allowed.`);
      if (!pack.installed) return;
      if (pack.consent === "not-needed") return output.line(`Nothing in ${name} needs consent.`);
      if (!wasShown) printRisks(pack, output);
      if (pack.action) output.line(`Allowed ${name}, until its files change.`);
      else if (result.ok)
        output.line(pack.consent === "given" ? `${name} is already allowed.` : "No file was changed.");
    });
  },
};

export type PackAction = keyof typeof actions;

export const runnerOf = (action: PackAction) => (flags: Flags, _output: Output, args: string[]) =>
  actions[action](flags, new RevealingOutput(flags), args);
