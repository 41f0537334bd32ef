import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Launch, RunRequest } from "@xcaf/core";
import { hasSubagents } from "@xcaf/core/internal";
import {
  type Child,
  checkStarted,
  configReader,
  type Driver,
  type Exit,
  howItEnded,
  startChild,
} from "@xcaf/process/internal";
import { ifPresent, Stop } from "@xcaf/workspace/internal";
import { probeProblems } from "../diagnostics/problems.js";
import { Site } from "./site.js";

export interface LabOptions {
  /** The runtime's command or path, in place of the usual one. */
  bin?: string;
  /** How long the runtime may do nothing before it counts as hung. */
  timeoutSeconds?: number;
  /** Ends the runtime, and removes all that was made for it. */
  signal?: AbortSignal;
  onProgress?(step: string): void;
}

type Env = Record<string, string | undefined>;

/** All that is passed on of the caller's environment. None of it is a credential. */
const INHERITED = ["PATH", "Path", "PATHEXT", "SystemRoot", "ComSpec"];

export const lastWords = (exit: Exit): string =>
  exit.stderr.trim().split("\n").slice(-3).join(" ").slice(-300) || howItEnded(exit);

/** Owns the throwaway folder and the processes of one command, so that none outlasts it. */
export class Lab {
  private readonly folder = realpathSync(mkdtempSync(join(tmpdir(), "xcaf-probe-")));
  private readonly children = new Set<Child>();
  private readonly cleanUps: (() => void)[] = [];
  private failure: unknown;
  private watchdog?: NodeJS.Timeout;
  private isHung = false;
  private folders = 0;

  private constructor(
    readonly driver: Driver,
    private readonly callerEnv: Env,
    private readonly options: LabOptions,
  ) {}

  static async with<T>(driver: Driver, env: Env, options: LabOptions, work: (lab: Lab) => Promise<T>): Promise<T> {
    const lab = new Lab(driver, env, options);
    const cancel = () => lab.fail(new Stop(probeProblems.CANCELLED(undefined)));
    options.signal?.addEventListener("abort", cancel);
    if (options.signal?.aborted) cancel();
    try {
      return await work(lab);
    } finally {
      options.signal?.removeEventListener("abort", cancel);
      clearTimeout(lab.watchdog);
      lab.stopAll();
      await Promise.all([...lab.children].map(({ exited }) => exited));
      for (const cleanUp of lab.cleanUps) cleanUp();
      rmSync(lab.folder, { recursive: true, force: true, maxRetries: 5 });
    }
  }

  get hasSubagents(): boolean {
    return hasSubagents(this.driver.adapter.boundary);
  }

  progress = (step: string) => this.options.onProgress?.(step);

  defer = (cleanUp: () => void) => this.cleanUps.push(cleanUp);

  fail = (error: unknown): void => {
    this.failure ??= error;
    this.stopAll();
  };

  /** The runtime has shown a sign of life. */
  touch = () => this.watchdog?.refresh();

  newFolder(): string {
    const folder = join(this.folder, `${++this.folders}`);
    mkdirSync(folder);
    return folder;
  }

  newSite(): Site {
    const folder = this.newFolder();
    const [home, temporary] = [join(folder, "home"), this.newFolder()];
    const env = {
      ...Object.fromEntries(INHERITED.flatMap((name) => (this.callerEnv[name] ? [[name, this.callerEnv[name]]] : []))),
      HOME: home,
      USERPROFILE: home,
      TMPDIR: temporary,
      TEMP: temporary,
      LANG: "C.UTF-8",
      // Shared, since a runtime may unpack hundreds of megabytes there.
      XDG_CACHE_HOME: join(this.folder, "cache"),
    };
    return new Site(folder, this.driver.adapter, env);
  }

  /** `ended` rejects if the runtime is missing or hangs, or the command has been stopped. */
  start(args: string[], cwd: string, env: Env, onLine: (line: string, event: unknown) => void) {
    if (this.failure) throw this.failure;
    const { timeoutSeconds = 90 } = this.options;
    const child = startChild(this.driver.bin, args, { cwd, env, onLine });
    this.children.add(child);
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => {
      this.isHung = this.children.size > 0;
      this.stopAll();
    }, timeoutSeconds * 1000);
    const ended = child.exited.then((exit) => {
      this.children.delete(child);
      if (this.failure) throw this.failure;
      checkStarted(this.driver, exit);
      if (!this.isHung) return exit;
      throw new Stop(
        probeProblems.RUNTIME_HUNG(undefined, this.driver.label, timeoutSeconds, exit.stderr && lastWords(exit)),
      );
    });
    return { ...child, ended };
  }

  /** One headless session, to its end. */
  async runHeadless(
    site: Site,
    { folder = site.project, ...request }: Omit<RunRequest, "folder" | "scratch" | "config"> & { folder?: string },
    env: Env,
    amend: (launch: Launch) => Promise<Launch> | Launch = (launch) => launch,
  ) {
    const { headless } = this.driver;
    const scratch = this.newFolder();
    const launch = await amend(headless.launch({ ...request, folder, scratch, config: configReader(site.project) }));
    const events: unknown[] = [];
    const child = this.start(launch.args, folder, { ...env, ...launch.env }, (_, event) => {
      this.touch();
      if (event) events.push(event);
    });
    child.stdin.end(launch.stdin);
    const exit = await child.ended;
    const outcome = headless.outcome(events, (name) => ifPresent(() => readFileSync(join(scratch, name), "utf8")));
    return { ...outcome, exit, events };
  }

  async version(): Promise<string | undefined> {
    const { project, env } = this.newSite();
    let printed = "";
    const child = this.start(["--version"], project, env, (line) => {
      printed += `${line}\n`;
    });
    child.stdin.end();
    await child.ended;
    return /\d+(\.\d+)+(-[\w.]*\w)?/.exec(printed)?.[0];
  }

  private stopAll(): void {
    for (const child of this.children) child.stop();
  }
}
