/// <reference path="./raw.d.ts" />
import type { FileOutput, Relay, RenderInput } from "@xcaf/core";
import script from "../../generated/relay.txt?raw";

export interface RelayHook {
  event: string;
  matcher?: string;
  /** To run side by side. Each carries one piece of the text. */
  commands: string[];
}

/**
 * The relay's script and the hooks that call it, or nothing when `input` asks for no relay. `root` is how a hook's
 * shell names the project's folder, such as `$ACME_PROJECT_DIR`.
 */
export function installRelay(
  relay: Relay,
  input: RenderInput,
  { target, root }: { target: string; root: string },
): { files: FileOutput[]; hooks: RelayHook[] } {
  if (!input.relay) return { files: [], hooks: [] };
  const hooks = Object.entries(relay.events).map(([event, { matcher, reply }]) => {
    const length = reply ? (input.relay?.hooks ?? 1) : 1;
    // `|| exit 0`: a hook that cannot start, with Node or the script missing, would otherwise block the tool call.
    const command = (hook: number) => `node "${root}/${relay.script}" ${target} ${event} ${hook}/${length} || exit 0`;
    return { event, matcher, commands: Array.from({ length }, (_, index) => command(index + 1)) };
  });
  return { files: [{ path: relay.script, content: script, surface: "relay", from: [] }], hooks };
}
