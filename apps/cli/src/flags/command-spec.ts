import type { Option } from "commander";
import type { Output } from "../terminal/output.js";
import { pick, toggle } from "./options.js";

export interface Handler {
  /** Whether it succeeded or, for a command that passes one on, the exit code. */
  run(flags: never, output: Output, args: string[]): Promise<boolean | number> | boolean;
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
