import { type ImportOptions, type ImportResult, importProject } from "@xcaf/workspace";
import { IMPORT_FILTERS } from "../flags/list-kinds.js";
import { changeOptions, changesAsJson, printDiffs } from "../reports/changes.js";
import { type CommonFlags, type Output, workspaceOptions } from "../terminal/output.js";
import { plural } from "../terminal/words.js";

export interface Flags extends CommonFlags, Partial<Record<keyof typeof IMPORT_FILTERS, string | true>> {
  target?: string[];
  yes?: boolean;
  dryRun?: boolean;
  into?: string;
  includeIgnored?: boolean;
}

/** The file of secrets is named, and never shown. */
const withoutSecrets = ({ changes }: ImportResult) =>
  changes.map((change) =>
    change.path.endsWith(".local") ? { ...change, before: undefined, after: Buffer.from("(hidden)\n") } : change,
  );

function printReport(result: ImportResult, flags: Flags, output: Output): void {
  const { resources, updated, ignored, passedThrough, leftAlone } = result;
  const list = (title: string, lines: string[], style?: "yellow") => {
    if (lines.length > 0) output.line(`${title} (${lines.length})`, "bold");
    for (const line of lines) output.line(`  ${line}`, style);
  };
  const kinds = [...new Set(resources.map(({ kind }) => kind))];
  const counts = kinds.map((wanted) => `${wanted}: ${resources.filter(({ kind }) => kind === wanted).length}`);
  if (flags.verbose)
    list(
      "Resources",
      resources.map(({ source, from }) => `${source} <- ${from.join(", ")}`),
    );
  else if (resources.length > 0) output.line(`Resources (${resources.length})  ${counts.join(", ")}`, "bold");
  list("Edits brought back to their sources", updated);
  list("Read though git ignores them, so check their sources before you commit", ignored, "yellow");
  list(
    "Copied to the sources as they are",
    passedThrough.map(({ path, why }) => `${path}: ${why}`),
  );
  list(
    "Left alone",
    leftAlone.map(({ path, why }) => `${path}: ${why}`),
    "yellow",
  );
}

export function printImport(result: ImportResult, flags: Flags, output: Output): void {
  const { written, changes, targets, pending, blueprint, diagnostics } = result;
  if (flags.dryRun)
    printDiffs(
      withoutSecrets(result).filter(({ action }) => flags.verbose || action === "update"),
      output,
    );
  const hasFailed = diagnostics.some(({ severity }) => severity === "error");
  // With no target, all that the report holds is why no file could be read.
  if (!hasFailed || targets.length === 0) printReport(result, flags, output);
  output.diagnostics(diagnostics);
  if (result.backup) output.line(`A backup of each source that lost text is in ${result.backup}`);
  const sources = plural(changes.length, "source file");
  if (written) {
    const next =
      pending.length > 0
        ? `\`xcaf apply${flags.global ? " --global" : ""}${blueprint ? ` --blueprint ${blueprint}` : ""}\` will now change ${plural(pending.length, "file")}.`
        : "No runtime's file was changed.";
    output.line(`Wrote ${sources} for ${targets.join(", ")}. ${next}`, "green");
  } else if (hasFailed || result.declined) output.aside("No file was changed.");
  else if (changes.length === 0 && result.updated.length > 0) output.line("The sources already had those edits.");
  else
    output.line(
      changes.length > 0 ? `Dry run: ${sources} if you go ahead. No file was changed.` : "Nothing was imported.",
    );
}

export async function run(flags: Flags, output: Output): Promise<boolean> {
  const filters = Object.entries(IMPORT_FILTERS).flatMap(([flag, kind]) => {
    const filter = flags[flag as keyof typeof IMPORT_FILTERS];
    return filter ? [[kind, filter]] : [];
  });
  const only: ImportOptions["only"] = filters.length > 0 ? Object.fromEntries(filters) : undefined;
  const { into, includeIgnored } = flags;
  const { targets, dryRun, confirm } = changeOptions(flags, output);
  const result = await importProject({
    ...workspaceOptions(flags),
    targets,
    dryRun,
    confirm,
    only,
    into,
    includeIgnored,
  });
  if (flags.json) output.json({ ...result, changes: changesAsJson(withoutSecrets(result), dryRun) });
  else printImport(result, flags, output);
  return result.ok;
}
