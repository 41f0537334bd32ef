import { styleText } from "node:util";
import type { Diagnostic } from "@xcaf/core";
import type { WorkspaceOptions } from "@xcaf/workspace";
import { builtIns } from "../targets/built-ins.js";

export interface CommonFlags {
  config?: string;
  global?: boolean;
  color?: boolean;
  verbose?: boolean;
  json?: boolean;
}

type Style = Parameters<typeof styleText>[0];

/** Warnings that can be numerous, so only the first few are shown. One about a restriction is always shown. */
const FOLDED_CODES = /^(TEXT_LEAKS|TEXT_LOADED_TWICE|(FIELD|KIND|RULE_ACTIVATION)_UNSUPPORTED|VALUE_DROPPED)$/;
const MOST_ALIKE = 3;

const SEVERITY_STYLES = { error: "red", warning: "yellow", info: "cyan" } as const;

export const workspaceOptions = (flags: CommonFlags): WorkspaceOptions => ({
  config: flags.config,
  global: flags.global,
  builtIns,
  onWait: (lock) => new Output(flags).progress(`Waiting for another xcaf to finish. Its lock is ${lock}.`),
});

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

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
    process.stdout.write(`${JSON.stringify(value)}\n`);
  }

  /** Reports why a command failed. Returns false, for the command to return. */
  failure(diagnostics: Diagnostic[], { json }: CommonFlags = this.flags): false {
    if (json) this.json({ ok: false, diagnostics });
    else this.diagnostics(diagnostics);
    return false;
  }

  /** Errors are printed last, where they are easiest to see. */
  diagnostics(diagnostics: Diagnostic[]): void {
    for (const level of this.flags.verbose ? ["info", "warning", "error"] : ["warning", "error"]) {
      const counts = new Map<string, number>();
      for (const diagnostic of diagnostics.filter(({ severity }) => severity === level)) {
        const sort = `${diagnostic.code}${diagnostic.target ? ` for ${diagnostic.target}` : ""}`;
        const isFolded = level === "warning" && !this.flags.verbose && FOLDED_CODES.test(diagnostic.code);
        if (isFolded) counts.set(sort, (counts.get(sort) ?? 0) + 1);
        if ((counts.get(sort) ?? 0) <= MOST_ALIKE) this.diagnostic(diagnostic);
      }
      for (const [sort, count] of counts)
        if (count > MOST_ALIKE) this.aside(`and ${count - MOST_ALIKE} more ${sort} (--verbose shows them)`, "yellow");
    }
  }

  private diagnostic({ severity, code, message, remedy, file, line, column, source }: Diagnostic): void {
    const place = [file, line, column].filter((part) => part !== undefined).join(":");
    this.aside(`${place && `${place}: `}${severity} ${code}: ${message}`, SEVERITY_STYLES[severity]);
    if (source?.trim() && column && severity === "error") {
      this.aside(`  ${line} | ${source}`);
      const lead = source.slice(0, column - 1).replace(/[^\t]/g, " ");
      if (column <= source.length + 1) this.aside(`  ${" ".repeat(`${line}`.length)} | ${lead}^`);
    }
    if (severity !== "info") this.aside(`  ${remedy}`, "dim");
  }

  /** Undefined where there is no one to ask. */
  get question(): ((prompt: string, byDefault?: "yes" | "no") => Promise<boolean>) | undefined {
    if (this.flags.json || !process.stdout.isTTY || !process.stdin.isTTY) return undefined;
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
