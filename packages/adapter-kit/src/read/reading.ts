import type { Draft, FoundFile, LeftAlone, Reader } from "@xcaf/core";
import { decode, readConfig, readMarkdown } from "@xcaf/core/internal";

export type Values = Record<string, unknown>;

/** One run of an adapter's `read`. A file that cannot be read is noted here, and stops no other. */
export class Reading {
  readonly leftAlone: LeftAlone[] = [];

  constructor(readonly files: FoundFile[]) {}

  /** The files whose paths match, each with the pattern's first group. */
  matching = (pattern: RegExp) =>
    this.files.flatMap((file) => {
      const match = pattern.exec(file.path);
      return match ? [{ ...file, name: match[1] ?? "" }] : [];
    });

  leave = (path: string, why: string): never[] => {
    this.leftAlone.push({ path, why });
    return [];
  };

  text = (file: FoundFile) => this.attempt(file, (text) => text);

  markdown = (file: FoundFile) => this.attempt(file, readMarkdown);

  /** A JSON or TOML file, if it is there and can be parsed. */
  config(path: string): Values | undefined {
    const file = this.files.find((each) => each.path === path);
    return file && this.attempt(file, (text) => readConfig(path, text));
  }

  private attempt<T>({ path, content }: FoundFile, parse: (text: string) => T): T | undefined {
    try {
      return parse(decode(content));
    } catch (error) {
      const why = error instanceof TypeError ? "it is not UTF-8 text" : (error as Error).message.split("\n")[0];
      return void this.leave(path, why ?? "");
    }
  }
}

export type ReaderPart = (reading: Reading) => Draft[];

/** A reader made of parts, each of which returns some drafts. */
export const readParts = (paths: string[], parts: ((reading: Reading) => Draft[])[]): Reader => ({
  paths,
  read(files) {
    const reading = new Reading(files);
    return { drafts: parts.flatMap((part) => part(reading)), leftAlone: reading.leftAlone };
  },
});
