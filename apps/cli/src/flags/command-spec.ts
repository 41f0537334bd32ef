import type { Option } from "commander";
import type { Output } from "../terminal/output.js";
import { pick, toggle } from "./options.js";

/**
 * Whether a command succeeded or, for one that passes it on, the exit code. Undefined if it has done nothing, since it
 * was to answer from the cache and could not.
 */
export type Outcome = boolean | number | undefined;

export interface Handler {
  run(flags: never, output: Output, args: string[]): Promise<Outcome> | Outcome;
}

export interface CommandSpec {
  /** Its name, then its arguments. */
  usage: string;
  description: string;
  options?: Option[];
  /** A command's code is loaded only when it runs. */
  load?(): Promise<Handler>;
  subcommands?: CommandSpec[];
  isDefault?: boolean;
  hidden?: boolean;
}

export const optionsOf = ({ options = [] }: Pick<CommandSpec, "options">): Option[] => [
  ...options,
  ...pick("json"),
  toggle("-v, --verbose", "show notes and long lists"),
  ...pick("noColor"),
];
