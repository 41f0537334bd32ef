import { markerFor, markerSourcesOf } from "@xcaf/relay/internal";
import { currentSession, loadAdapters, type Workspace } from "@xcaf/workspace/internal";

/** The session whose shell this is, among those of `targets`, with how it marks a spawn if the relay has run in it. */
export async function callingSession(workspace: Workspace, targets: string[]) {
  const session = currentSession(workspace, await loadAdapters(workspace, targets));
  if (!session) return undefined;
  const sources = session.record ? markerSourcesOf(session.adapter.relay) : [];
  const marker = (blueprint: string) => (sources.length > 0 ? markerFor(blueprint, sources) : undefined);
  return { target: session.adapter.id, fault: session.fault, marker };
}
