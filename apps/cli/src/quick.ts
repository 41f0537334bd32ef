// The bundle that answers from the cache. It must stay small, so nothing that it uses may need the compiler.
import { applyFromCache, statusFromCache, useFromCache } from "@xcaf/workspace/internal";
import { type Flags as ApplyFlags, applyWith } from "./commands/apply.js";
import { type Flags as StatusFlags, statusWith } from "./commands/status.js";
import { type Flags as UseFlags, useWith } from "./commands/use.js";
import type { CommandSpec, Handler } from "./flags/command-spec.js";
import { applyCommand, statusCommand, useCommand } from "./program/cached-commands.js";
import { run } from "./program/program.js";

const handledBy = (spec: CommandSpec, run: Handler["run"]): CommandSpec => ({ ...spec, load: async () => ({ run }) });

const commands = () => [
  handledBy(applyCommand(), (flags: ApplyFlags, output) =>
    flags.watch || flags.project ? undefined : applyWith(applyFromCache, flags, output),
  ),
  handledBy(statusCommand(), (flags: StatusFlags, output) => statusWith(statusFromCache, flags, output)),
  handledBy(useCommand(), (flags: UseFlags, output, args) => useWith(useFromCache, flags, output, args)),
];

export const start = (args: string[], build: string) => run(args, commands(), build);
