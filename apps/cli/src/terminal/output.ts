import { styleText } from "node:util";
import type { Diagnostic } from "@xcaf/core";
import type { WorkspaceOptions } from "@xcaf/workspace";
import { AGENT_TERMINAL_VARIABLE, builtIns } from "../targets/built-ins.js";
import { type Detail, layOut } from "./diagnostics.js";

export interface CommonFlags {
  config?: string;
  global?: boolean;
  color?: boolean;
  verbose?: boolean;
  json?: boolean;
  /** No flag: the build of this CLI, under which results are cached. */
  cacheVersion?: string;
}

type Style = Parameters<typeof styleText>[0];

export const workspaceOptions = (flags: CommonFlags): WorkspaceOptions => ({
  config: flags.config,
  global: flags.global,
  builtIns,
  onWait: (lock) => new Output(flags).progress(`Waiting for another xcaf to finish. Its lock is ${lock}.`),
});

/** Replaces control characters, so that a manifest's text cannot send commands to the terminal. */
const printable = (text: string) =>
  text.replace(/[^\P{Cc}\t\n]/gu, (character) => (character === "\r" ? "" : "\ufffd"));

/** Results go to stdout and diagnostics to stderr, unless --json makes stdout the only channel. */
export class Output {
  constructor(private readonly flags: CommonFlags) {}

  private write(stream: NodeJS.WriteStream, text: string, style?: Style): void {
    const colored =
      style && this.flags.color !== false && stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
    stream.write(`${colored ? styleText(style, printable(text), { validateStream: false }) : printable(text)}\n`);
  }

  line(text = "", style?: Style): void {
    this.write(process.stdout, text, style);
  }

  aside(text: string, style?: Style): void {
    this.write(process.stderr, text, style);
  }

  /** On stderr, so that it can be shown beside JSON. */
  progress(text: string): void {
    this.aside(text, "dim");
  }

  json(value: unknown): void {
    // JSON.stringify leaves the upper control characters as they are, and a terminal obeys some of them.
    const text = JSON.stringify(value).replace(/\p{Cc}/gu, (each) => `\\u00${each.charCodeAt(0).toString(16)}`);
    process.stdout.write(`${text}\n`);
  }

  /** Reports why a command failed. Returns false, for the command to return. */
  failure(diagnostics: Diagnostic[], { json }: CommonFlags = this.flags): false {
    if (json) this.json({ ok: false, diagnostics });
    else this.diagnostics(diagnostics);
    return false;
  }

  /** A command for the user to run next, on the same sources as this one. */
  command(words: string): string {
    return `\`xcaf ${words}${this.flags.global ? " --global" : ""}\``;
  }

  diagnostics(diagnostics: Diagnostic[], detail: Detail = "all"): void {
    const inScope = diagnostics.map((diagnostic) => ({
      ...diagnostic,
      remedy: diagnostic.remedy.replace(/`xcaf (pack [^`]*)`/g, (_, words) => this.command(words)),
    }));
    for (const { text, style } of layOut(inScope, this.flags.verbose ? "verbose" : detail)) this.aside(text, style);
  }

  /** Undefined where there is no one to ask. */
  get question(): ((prompt: string, byDefault?: "yes" | "no") => Promise<boolean>) | undefined {
    const hasUser = process.stdout.isTTY && process.stdin.isTTY && !process.env[AGENT_TERMINAL_VARIABLE];
    if (this.flags.json || !hasUser) return undefined;
    return async (prompt, byDefault = "yes") => {
      const { createInterface } = await import("node:readline/promises");
      const terminal = createInterface({ input: process.stdin, output: process.stdout });
      const closed = new Promise<string>((done) => terminal.once("close", () => done("no")));
      const answer = await Promise.race([
        terminal.question(`${prompt} ${byDefault === "yes" ? "[Y/n]" : "[y/N]"} `).catch(() => "no"),
        closed,
      ]);
      terminal.close();
      return /^(y|yes)$/i.test(answer.trim() || byDefault);
    };
  }
}
