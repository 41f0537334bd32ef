/// <reference path="./raw.d.ts" />
import type { FileOutput, Relay } from "@xcaf/core";
import { mapValues } from "@xcaf/core/internal";
import script from "../../generated/relay.txt?raw";
import type { HookGroup } from "../hooks.js";
import type { Rendering } from "../notes.js";

/**
 * One command has to work in sh and, on Windows, in PowerShell, which spells a variable another way. Some runtimes also
 * paste the folder into the command with quotes of their own. So Node reads the variable, and the shell never sees it.
 */
function nodeCommand(root: string, script: string): string {
  const variable = /^\$(\w+)$/.exec(root)?.[1];
  return variable ? `node -e "require(process.env.${variable}+'/${script}')"` : `node "${root}/${script}"`;
}

/**
 * The relay's script, and by event the hooks that call it. Both are empty when the build wants no relay. `root` is how
 * a hook's shell names the project's folder, such as `$ACME_PROJECT_DIR`.
 */
export function installRelay(
  { input }: Rendering,
  relay: Relay,
  { target, root }: { target: string; root: string },
): { files: FileOutput[]; hooks: Record<string, HookGroup[]> } {
  if (!input.relay) return { files: [], hooks: {} };
  const hooks = mapValues(relay.events, ({ matcher, reply }, event) => {
    const length = reply ? (input.relay?.hooks ?? 1) : 1;
    // `exit 0`: a hook that cannot start, with Node or the script missing, would otherwise block the tool call.
    const command = (hook: number) =>
      `${nodeCommand(root, relay.script)} ${target} ${event} ${hook}/${length} ; exit 0`;
    return [
      { matcher, hooks: Array.from({ length }, (_, index) => ({ type: "command", command: command(index + 1) })) },
    ];
  });
  return { files: [{ path: relay.script, content: script, surface: "relay", from: [] }], hooks };
}
