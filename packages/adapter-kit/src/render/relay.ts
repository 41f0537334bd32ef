import type { FileOutput, Relay } from "@xcaf/core";
import { mapValues } from "@xcaf/core/internal";
import { hookCommands, relayModule, relayScript } from "@xcaf/relay/internal";
import type { HookGroup } from "./hooks.js";
import type { Rendering } from "./notes.js";

/**
 * The relay's script, and by event the hooks that call it. Both are empty when the build wants no relay. `root` is how
 * a hook's shell names the project's folder, such as `$ACME_PROJECT_DIR`. With none, the hook looks for the script from
 * its working folder upwards.
 */
export function installRelay(
  { input }: Rendering,
  relay: Relay,
  { target, root }: { target: string; root?: string },
): { files: FileOutput[]; hooks: Record<string, HookGroup[]> } {
  if (!input.relay) return { files: [], hooks: {} };
  const options = { target, root, hooks: input.relay.hooks };
  const hooks = mapValues(relay.events, ({ matcher }, event) => [
    { matcher, hooks: hookCommands(relay, event, options).map((command) => ({ type: "command", command })) },
  ]);
  return { files: [{ path: relay.script, content: relayScript(relay), surface: "relay", from: [] }], hooks };
}

/**
 * For a runtime whose hooks are code: the script as a module, and the adapter's `plugin` that calls it. The module's
 * `answer([target, event, "1/1"], payload)` returns the reply as JSON, or undefined.
 */
export function installRelayPlugin(
  { input }: Rendering,
  relay: Relay,
  plugin: Pick<FileOutput, "path" | "content">,
): FileOutput[] {
  const files = input.relay ? [{ path: relay.script, content: relayModule(relay) }, plugin] : [];
  return files.map((file) => ({ ...file, surface: "relay", from: [] }));
}
