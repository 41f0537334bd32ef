import { spawnSync } from "node:child_process";

/** Windows starts no program without SYSTEMROOT. Any other variable, such as NODE_OPTIONS, would skew the ratios. */
const bareEnvironment = (home) => ({ PATH: process.env.PATH, SYSTEMROOT: process.env.SYSTEMROOT, HOME: home });

const REPORT_PEAK = 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))';

/** Returns a function that runs Node to its end, and throws if it fails. */
export const nodeWith =
  (home) =>
  ({ cwd, args, input, env }) => {
    const options = { cwd, env: { ...bareEnvironment(home), ...env }, input, encoding: "utf8", maxBuffer: 1e9 };
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
    const ms = performance.now() - start;
    if (status !== 0) throw new Error(`node ${args.join(" ")} failed:\n${stdout.slice(-2000)}${stderr.slice(-2000)}`);
    return { ms, stdout, stderr };
  };

/** In a run of its own, since the report slows Node's start. */
export function peakMegabytes(node, { args, ...rest }) {
  const { stderr } = node({ ...rest, args: ["--import", `data:text/javascript,${REPORT_PEAK}`, ...args] });
  const kilobytes = /^peak (\d+)$/m.exec(stderr)?.[1];
  return kilobytes && Math.round(kilobytes / 1024);
}
