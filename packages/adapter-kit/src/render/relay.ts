import type { FileOutput, Relay } from "@xcaf/core";
import { mapValues } from "@xcaf/core/internal";
import { hookCommands, RELAY_SCRIPT } from "@xcaf/relay/internal";
import type { HookGroup } from "./hooks.js";
import type { Rendering } from "./notes.js";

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
  const options = { target, root, hooks: input.relay.hooks };
  const hooks = mapValues(relay.events, ({ matcher }, event) => [
    { matcher, hooks: hookCommands(relay, event, options).map((command) => ({ type: "command", command })) },
  ]);
  return { files: [{ path: relay.script, content: RELAY_SCRIPT, surface: "relay", from: [] }], hooks };
}
