import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Adapter, Switching } from "@xcaf/core";
import { apply } from "@xcaf/workspace";
import { ifPresent, recordedOutputs, stopOnErrors } from "@xcaf/workspace/internal";

export type Files = Record<string, string | Uint8Array>;

export function writeFiles(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** One resource, as a source file. */
export const manifest = (kind: string, name: string, keys: object = {}, body = ""): Files => ({
  [`${kind}-${name}.xcaf`]: `---\n${JSON.stringify({ kind, version: "1.0", name, ...keys })}\n---\n${body}\n`,
});

export const agent = (name: string, keys: object = {}, body = "Do the task."): Files =>
  manifest("agent", name, { description: "Does one task.", ...keys }, body);

/**
 * A skill or command whose listing holds `canary`. Some runtimes list only names and others only descriptions, and
 * one shows the project's file names, so those have none.
 */
export const listedAs = (kind: "skill" | "command", name: string, canary: string, target: string): Files =>
  manifest(kind, name, { description: canary, native: { [target]: { name: canary } } }, "Do the task.");

/** A throwaway project and home. The sources lie outside both, so a canary is only where an output puts it. */
export class Site {
  readonly project: string;
  readonly home: string;
  /** What xcaf has written there. */
  outputs: { path: string; surface: string }[] = [];

  constructor(
    readonly folder: string,
    private readonly adapter: Adapter,
    readonly env: Record<string, string | undefined>,
  ) {
    // With a space, which is where a hook's command tends to break.
    this.project = join(folder, "my project");
    this.home = join(folder, "home");
    for (const path of [this.project, this.home]) mkdirSync(path, { recursive: true });
    // Runtimes look for instructions up to the repository's root.
    this.git("init", "--quiet");
  }

  at = (path: string) => join(this.project, path);

  has = (path: string) => existsSync(this.at(path));

  read = (path: string) => ifPresent(() => readFileSync(this.at(path), "utf8")) ?? "";

  write = (files: Files) => writeFiles(this.project, files);

  git(...args: string[]): string {
    const identity = ["-c", "user.name=xcaf", "-c", "user.email=xcaf@localhost"];
    const options = { cwd: this.project, env: { ...this.env, HOME: this.home }, encoding: "utf8" } as const;
    return spawnSync("git", [...identity, ...args], options).stdout ?? "";
  }

  /** The file that xcaf wrote for the resource of this name. */
  fileOf = (surface: string, name: string): string =>
    this.outputs.find((output) => output.surface === surface && output.path.includes(name))?.path ?? "";

  /** For a call of the library on the project, with this runtime's adapter. */
  get options() {
    const { adapter, project } = this;
    return { cwd: project, builtIns: [{ id: adapter.id, load: async () => ({ default: adapter }) }], env: this.env };
  }

  /** Like `install`, for an experiment that needs the sources in the project. */
  async installInPlace(sources: Files[], keys: object): Promise<void> {
    const { adapter, project } = this;
    this.write(Object.assign(manifest("project", "probe", { targets: [adapter.id], ...keys }), ...sources));
    stopOnErrors((await apply({ ...this.options, config: project })).diagnostics);
    this.outputs = recordedOutputs(fs, project, project);
  }

  /** Brings the project in line with these sources, as a user's `apply` would. */
  async install(sources: Files[], switching: Switching = "files"): Promise<void> {
    const { adapter, project } = this;
    const cwd = join(this.folder, "sources");
    rmSync(cwd, { recursive: true, force: true });
    writeFiles(cwd, Object.assign(manifest("project", "probe", { targets: [adapter.id], switching }), ...sources));
    const { diagnostics } = await apply({ ...this.options, cwd, config: cwd, outputDir: project, env: {} });
    stopOnErrors(diagnostics);
    this.outputs = recordedOutputs(fs, cwd, project);
  }
}
