import { isatty } from "node:tty";
import spawn from "cross-spawn";
import type { Exit, ProcessOptions } from "./child.js";

/** A terminal sends these to the runtime too, as it shares xcaf's process group. */
const FROM_KEYBOARD: NodeJS.Signals[] = ["SIGINT", "SIGQUIT"];
const SIGNALS: NodeJS.Signals[] = [...FROM_KEYBOARD, "SIGTERM", "SIGHUP"];

/** Runs a command on this process's terminal until it ends, and passes signals on to it. */
export function runOnTerminal(
  bin: string,
  args: string[],
  { cwd, env }: Omit<ProcessOptions, "onLine">,
): Promise<Exit> {
  const child = spawn(bin, args, { cwd, env: { ...env, PWD: cwd }, stdio: "inherit" });
  // A second Ctrl-C makes most runtimes quit, so one must not arrive twice.
  function passOn(signal: NodeJS.Signals): void {
    if (!isatty(0) || !FROM_KEYBOARD.includes(signal)) child.kill(signal);
  }
  for (const signal of SIGNALS) process.on(signal, passOn);
  return new Promise<Exit>((done) => {
    child.on("error", ({ code, message }: NodeJS.ErrnoException) =>
      done({ code: null, signal: null, stderr: "", unstarted: code ?? message }),
    );
    child.on("exit", (code, signal) => done({ code, signal, stderr: "" }));
  }).finally(() => {
    for (const signal of SIGNALS) process.off(signal, passOn);
  });
}
