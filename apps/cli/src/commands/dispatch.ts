import { type DispatchOptions, dispatch, type RunsResult, resume, work } from "@xcaf/dispatch";
import { reportRuns } from "../reports/run-report.js";
import { interruptible } from "../terminal/interrupt.js";
import { type CommonFlags, type Output, workspaceOptions } from "../terminal/output.js";

export interface Flags extends CommonFlags, Omit<DispatchOptions, "background"> {
  background?: boolean;
  timeout?: number;
}

const launchOptions = (flags: Flags, signal: AbortSignal) => ({
  ...workspaceOptions(flags),
  bin: flags.bin,
  trust: flags.trust,
  allow: flags.allow,
  timeoutSeconds: flags.timeout,
  signal,
  background: flags.background ? [process.execPath, process.argv[1] ?? "", "runs", "__work"] : undefined,
});

/** In the background, stdout is only the handles. */
function report(result: RunsResult, flags: Flags, output: Output): boolean {
  if (flags.json || !flags.background || !result.ok) return reportRuns(result, flags, output);
  for (const { id } of result.runs) output.line(id);
  return true;
}

export async function run(flags: Flags, output: Output, briefs: string[]): Promise<boolean> {
  const { target, set, prompt, agent, blueprint, jobs, worktree, overlay, context, from, include, maxChars } = flags;
  const onQueued: DispatchOptions["onQueued"] = (runs, diagnostics) => {
    if (!flags.json) output.diagnostics(diagnostics);
    if (!flags.json && !flags.background) output.progress(`Running ${runs.map(({ id }) => id).join(", ")}...`);
  };
  const choices = {
    target,
    briefs,
    set,
    prompt,
    agent,
    blueprint,
    jobs,
    worktree,
    overlay,
    context,
    from,
    include,
    maxChars,
    onQueued,
  };
  const result = await interruptible((signal) => dispatch({ ...launchOptions(flags, signal), ...choices }));
  return report(flags.json || result.runs.length === 0 ? result : { ...result, diagnostics: [] }, flags, output);
}

export const resuming = {
  run: async (flags: Flags, output: Output, [id = ""]: string[]) =>
    report(
      await interruptible((signal) => resume({ ...launchOptions(flags, signal), id, prompt: flags.prompt ?? "" })),
      flags,
      output,
    ),
};

export const working = {
  run: async (flags: Flags, _: Output, args: string[]) =>
    (await interruptible((signal) => work(args, { ...workspaceOptions(flags), signal }))).ok,
};
