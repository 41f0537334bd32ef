import type { PayloadTest, Relay, RelayEvent } from "../format/relay.js";

type Json = Record<string, unknown>;
type Env = Record<string, string | undefined>;

/** A hook's payload, in the same terms for every runtime. */
export type HookEvent = { sessionId: string; reply?: RelayEvent["reply"] } & (
  | { role: "start"; readsFiles: boolean; keepsHistory: boolean }
  | { role: "prompt" }
  | { role: "tool"; endsSubagent: boolean }
  | { role: "spawn"; agent: string }
  | { role: "compact" }
);

export const valueAt = (root: unknown, keys: string[]): unknown =>
  keys.reduce((value, key) => (value as Json | undefined)?.[key], root);

const fieldOf = (root: unknown, dottedPath: string) => valueAt(root, dottedPath.split("."));

function passes(test: PayloadTest, payload: unknown, env: Env): boolean {
  const value = fieldOf(payload, test.field);
  if (value === undefined || value === null || value === "") return test.absent === true;
  if (test.equalsEnv) return value === env[test.equalsEnv];
  return test.oneOf ? test.oneOf.includes(String(value)) : !test.absent;
}

/** Undefined for an event to ignore: another runtime's, a subagent's own, or one with a role that is not known. */
export function readEvent(relay: Relay, name: string, payload: unknown, env: Env): HookEvent | undefined {
  const holds = (test: PayloadTest | undefined) => test !== undefined && passes(test, payload, env);
  const { role, reply } = relay.events[name] ?? {};
  if (!relay.firedHere.every(holds) || (role !== "spawn" && holds(relay.inSubagent))) return undefined;
  const common = { sessionId: String(fieldOf(payload, relay.sessionField)), reply };
  switch (role) {
    case "start": {
      const readsFiles = !relay.readsFiles || holds(relay.readsFiles);
      return { ...common, role, readsFiles, keepsHistory: holds(relay.keepsHistory) };
    }
    case "tool":
      return { ...common, role, endsSubagent: holds(relay.endsSubagent) };
    case "spawn":
      return { ...common, role, agent: String(fieldOf(payload, relay.agentField)) };
    case "prompt":
    case "compact":
      return { ...common, role };
    default:
      return undefined;
  }
}

function setField(root: Json, dottedPath: string, value: unknown): void {
  const keys = dottedPath.split(".");
  let parent = root;
  for (const key of keys.slice(0, -1)) {
    parent[key] ??= {};
    parent = parent[key] as Json;
  }
  parent[keys.at(-1) ?? ""] = value;
}

/** The JSON that gives `text` to the runtime, in the shape that its adapter declares. */
export function replyJson(text: string, shape: NonNullable<RelayEvent["reply"]>, payload: unknown): string {
  const reply: Json = {};
  for (const [path, value] of Object.entries(shape.set ?? {})) setField(reply, path, value);
  for (const [path, from] of Object.entries(shape.copy ?? {})) setField(reply, path, fieldOf(payload, from));
  const already = fieldOf(reply, shape.textAt);
  setField(reply, shape.textAt, typeof already === "string" ? `${text}\n\n${already}` : text);
  return JSON.stringify(reply);
}
