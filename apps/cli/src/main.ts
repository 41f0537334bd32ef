// The bundle that has every command.
import { commandTable } from "./program/command-table.js";
import { run } from "./program/program.js";

export const start = (args: string[], build: string) => run(args, commandTable(), build);
