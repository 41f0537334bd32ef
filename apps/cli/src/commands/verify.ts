import { type VerifyResult, verify } from "@xcaf/probe";
import { interruptible } from "../terminal/interrupt.js";
import { type CommonFlags, type Output, workspaceOptions } from "../terminal/output.js";
import { table } from "../terminal/table.js";

export interface Flags extends CommonFlags {
  target: string;
  blueprint?: string;
  bin?: string;
  timeout?: number;
  runHooks?: boolean;
}

const STYLES = { once: undefined, twice: "yellow", cut: "red", missing: "red", unchecked: "dim" } as const;

function rowOf({ status, kind, name, detail, cutAt }: VerifyResult["resources"][number]): string[] {
  return [status, `${kind} ${name}`, [detail, cutAt && `It differs from "${cutAt}" on.`].filter(Boolean).join(" ")];
}

export async function run(flags: Flags, output: Output): Promise<boolean> {
  const { target, blueprint, bin, runHooks, timeout: timeoutSeconds } = flags;
  const options = { ...workspaceOptions(flags), target, blueprint, bin, runHooks, timeoutSeconds };
  const result = await interruptible((signal) =>
    verify({ ...options, signal, onProgress: (step) => output.progress(`Verifying: ${step}...`) }),
  );
  const { ok, resources, diagnostics } = result;
  if (flags.json) output.json(result);
  else if (diagnostics.length > 0) output.diagnostics(diagnostics);
  else {
    const lines = table(resources.map(rowOf));
    for (const [index, { status }] of resources.entries()) output.line(lines[index], STYLES[status]);
    const counts = Object.keys(STYLES).flatMap((wanted) => {
      const count = resources.filter(({ status }) => status === wanted).length;
      return count > 0 ? `${count} ${wanted}` : [];
    });
    output.line(
      `On ${result.target} ${result.version}: ${counts.join(", ") || "nothing to check"}.`,
      ok ? "green" : "red",
    );
  }
  return ok;
}
