import { type BoundaryResult, boundary } from "@xcaf/probe";
import { LEGEND, matrix, relayLine, wordFor } from "../reports/matrix.js";
import { interruptible } from "../terminal/interrupt.js";
import { type CommonFlags, type Output, workspaceOptions } from "../terminal/output.js";

export interface Flags extends CommonFlags {
  target?: string[];
  bin?: string;
}

function print(
  { target, label, source, entries, measuredOn, installed }: BoundaryResult["targets"][number],
  flags: Flags,
  output: Output,
) {
  const urls = [...new Set(entries.flatMap(({ url }) => url ?? []))];
  const dates = [...new Set(entries.flatMap(({ date }) => date ?? []))].join(", ");
  const saved = source === "saved" ? ", saved for this project" : "";
  const measured = `measured on ${measuredOn.join(", ")} (${dates})${saved}${urls.length > 0 ? ", unless marked" : ""}`;
  output.line(`${label}: ${measuredOn.length > 0 ? measured : "not measured"}`, "bold");
  const shown = entries.map(({ id, value, evidence, url, note }) => ({
    id,
    text: evidence === "unknown" ? "?" : `${wordFor(value)}${url ? ` [${urls.indexOf(url) + 1}]` : ""}`,
    note,
  }));
  for (const line of matrix(shown)) output.line(line);
  const relayed = relayLine(entries);
  if (relayed) output.line(relayed);
  for (const [index, url] of urls.entries()) output.line(`[${index + 1}] documented at ${url}`, "dim");
  for (const { id, note } of flags.verbose ? entries : [])
    if (note && id.startsWith("surfaces.")) output.line(`${id}: ${note}`, "dim");
  if (installed && !measuredOn.includes(installed)) {
    output.line(
      `${installed} is installed, which is not the version measured. Run \`xcaf probe --target ${target}\`.`,
      "yellow",
    );
  } else if (measuredOn.length > 0)
    output.line(installed ? `${installed} is installed.` : `${label} is not on the PATH.`, "dim");
  output.line();
}

export async function run(flags: Flags, output: Output): Promise<boolean> {
  const { target: targets, bin } = flags;
  const result = await interruptible((signal) => boundary({ ...workspaceOptions(flags), targets, bin, signal }));
  if (flags.json) output.json(result);
  else {
    for (const target of result.targets) print(target, flags, output);
    if (result.ok) output.line(LEGEND.join("\n"), "dim");
    output.diagnostics(result.diagnostics);
  }
  return result.ok;
}
