import { cleanRuns, diffRuns, listRuns, stopRuns, waitForRuns } from "@xcaf/dispatch";
import { reportRuns, secondsOf } from "../reports/run-report.js";
import type { CommonFlags, Output } from "../terminal/output.js";
import { table } from "../terminal/table.js";
import { plural } from "../terminal/words.js";

type Flags = CommonFlags & { timeout?: number };
type Action = (flags: Flags, output: Output, ids: string[]) => Promise<boolean>;

const list: Action = async (flags, output) => {
  const result = await listRuns({ config: flags.config });
  const { runs, subagents = [] } = result;
  if (flags.json || !result.ok) return reportRuns(result, flags, output);
  const rows = [
    ...runs.map((run) => [
      run.createdAt,
      run.id,
      run.status,
      run.target,
      run.brief ?? run.agent ?? "-",
      run.blueprint ?? "-",
      secondsOf(run),
    ]),
    ...subagents.map(({ at, target, agent, blueprint, texts }) => [
      at,
      "(subagent)",
      "spawned",
      target,
      agent,
      blueprint ?? (texts ? "-" : "its own"),
      "",
    ]),
  ].sort(([a = ""], [b = ""]) => Date.parse(a) - Date.parse(b));
  const shown = rows.map(([at = "", ...rest]) => [at.replace(/\.\d+/, ""), ...rest]);
  for (const line of rows.length > 0
    ? table([["when", "run", "status", "runtime", "what", "blueprint", "took"], ...shown], "")
    : ["No runs yet."])
    output.line(line);
  output.diagnostics(result.diagnostics);
  return true;
};

const show: Action = async (flags, output, ids) =>
  reportRuns(await listRuns({ config: flags.config, ids }), flags, output, true);

const wait: Action = async (flags, output, ids) => {
  const signal = flags.timeout ? AbortSignal.timeout(flags.timeout * 1000) : undefined;
  return reportRuns(await waitForRuns({ config: flags.config, ids, signal }), flags, output);
};

const stop: Action = async (flags, output, ids) =>
  reportRuns(await stopRuns({ config: flags.config, ids }), flags, output);

const diff: Action = async (flags, output, ids) => {
  const result = await diffRuns({ config: flags.config, ids });
  if (flags.json) output.json(result);
  else if (!result.ok) output.diagnostics(result.diagnostics);
  // A patch that is piped has to keep every byte, or it would not apply.
  else if (process.stdout.isTTY) output.line(result.patch?.trimEnd());
  else process.stdout.write(result.patch ?? "");
  return result.ok;
};

const clean: Action = async (flags, output, ids) => {
  const result = await cleanRuns({ config: flags.config, ids });
  if (flags.json) output.json(result);
  else {
    output.diagnostics(result.diagnostics);
    if (result.ok) output.line(`Removed ${plural(result.runs.length, "run")}.`, "green");
  }
  return result.ok;
};

export const actions = { list, show, wait, stop, diff, clean };
