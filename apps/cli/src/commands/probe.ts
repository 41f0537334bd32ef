import { type ProbeResult, probe } from "@xcaf/probe";
import { LEGEND, matrix, relayLine, wordFor } from "../reports/matrix.js";
import { interruptible } from "../terminal/interrupt.js";
import { type CommonFlags, type Output, workspaceOptions } from "../terminal/output.js";
import { table } from "../terminal/table.js";
import { plural } from "../terminal/words.js";

export interface Flags extends CommonFlags {
  target: string;
  bin?: string;
  timeout?: number;
  patience?: number;
  record?: string;
  save?: boolean;
  behavioral?: boolean;
  yes?: boolean;
}

function print({ findings, moved, unconfirmed, written, version }: ProbeResult, output: Output): void {
  const shown = findings.map(({ id, value, note, inconclusive }) => ({
    id,
    text: inconclusive ? "inconclusive" : wordFor(value),
    note,
  }));
  for (const line of matrix(shown)) output.line(line);
  output.line();
  output.line([...LEGEND, "inconclusive: this run could not tell, for a reason given below."].join("\n"), "dim");
  const relayed = relayLine(findings);
  if (relayed) output.line(relayed);
  for (const why of new Set(findings.flatMap(({ inconclusive }) => inconclusive ?? []))) {
    output.line(`${findings.filter(({ inconclusive }) => inconclusive === why).length} inconclusive. ${why}`, "dim");
  }
  if (moved.length > 0) {
    output.line(`Drift: version ${version} differs from the record in ${plural(moved.length, "place")}.`, "red");
    const rows = moved.map(({ id, recorded, measured }) => [id, `${wordFor(recorded)} -> ${wordFor(measured)}`]);
    for (const line of table(rows)) output.line(line, "red");
  }
  if (unconfirmed.length > 0)
    output.line(`Recorded, but inconclusive in this run: ${unconfirmed.join(", ")}.`, "yellow");
  if (moved.length + unconfirmed.length === 0)
    output.line(`No drift: version ${version} agrees with the record.`, "green");
  for (const path of written) output.line(`Wrote ${path}`);
}

export async function run(flags: Flags, output: Output): Promise<boolean> {
  const { target, bin, record, save, timeout: timeoutSeconds, patience: patienceSeconds } = flags;
  const confirm = async (runtime: string) =>
    flags.yes ??
    (await output.question?.(
      `This runs ${runtime} with your own login, and lets it run commands in a temporary folder. Go on?`,
      "no",
    )) ??
    false;
  const options = { ...workspaceOptions(flags), target, bin, record, save, timeoutSeconds, patienceSeconds };
  const result = await interruptible((signal) =>
    probe({
      ...options,
      signal,
      behavioral: flags.behavioral ? { confirm } : undefined,
      onProgress: (step) => output.progress(`Measuring ${step}...`),
    }),
  );
  if (flags.json) output.json(result);
  else if (result.diagnostics.length === 0) print(result, output);
  else output.diagnostics(result.diagnostics);
  return result.ok;
}
