import type { Boundary } from "@xcaf/core";
import { isRecord } from "@xcaf/core/internal";
import type { Finding, Value } from "../experiments/finding.js";

/** The key that holds an entry's value, in each section of boundary.json. */
const VALUE_KEYS: Record<string, string> = {
  surfaces: "sees",
  subagents: "startsWith",
  scopes: "works",
  crosses: "crosses",
  traits: "holds",
  limits: "value",
};

type Tree = Record<string, unknown>;

export interface Entry {
  /** Its path in boundary.json, such as `surfaces.context.subagent` or `limits.depth`. */
  id: string;
  value: Value;
  evidence: "measured" | "documented" | "unknown";
  version?: string;
  date?: string;
  url?: string;
  note?: string;
}

const valueKeyOf = (id: string) => VALUE_KEYS[id.split(".")[0] ?? ""] ?? "";

export function entriesOf(boundary: Boundary): Entry[] {
  const walk = (id: string, node: unknown): Entry[] => {
    if (!isRecord(node)) return [];
    if (typeof node.evidence !== "string")
      return Object.entries(node).flatMap(([key, inner]) => walk(id ? `${id}.${key}` : key, inner));
    const { [valueKeyOf(id)]: value, ...evidence } = node;
    return [{ id, value, ...evidence } as Entry];
  };
  return walk("", boundary);
}

function boundaryOf(entries: Entry[]): Boundary {
  const root: Tree = { version: 1, surfaces: {} };
  for (const { id, value, ...evidence } of entries) {
    // A built-in agent's name may hold dots.
    const keys = /^(subagents)\.(builtIn)\.(.*)/.exec(id)?.slice(1) ?? id.split(".");
    let parent = root;
    for (const key of keys.slice(0, -1)) {
      parent[key] ??= {};
      parent = parent[key] as Tree;
    }
    parent[keys.at(-1) ?? ""] = { [valueKeyOf(id)]: value, ...evidence };
  }
  // The format has no way to leave the start of a custom agent out, and `nothing` makes the relay send all.
  if (root.subagents)
    root.subagents = { custom: { startsWith: "nothing", evidence: "unknown" }, builtIn: {}, ...root.subagents };
  return JSON.parse(JSON.stringify(root));
}

/** A record of what was found. Where nothing was, it keeps an entry of `kept`, or else says that it is unknown. */
export function recordOf(findings: Finding[], kept: Entry[], stamp: { version: string; date: string }): Boundary {
  const entries = new Map(kept.map((entry) => [entry.id, entry]));
  for (const { id, value, note, inconclusive } of findings) {
    if (value !== undefined) entries.set(id, { id, value, evidence: "measured", ...stamp, note });
    else if (!entries.has(id) && !id.startsWith("subagents.")) {
      entries.set(id, {
        id,
        value: id.startsWith("surfaces.") ? "unknown" : null,
        evidence: "unknown",
        note: inconclusive,
      });
    }
  }
  return boundaryOf([...entries.values()]);
}

export interface Comparison {
  /** Entries that were measured, and differ from the record. */
  moved: { id: string; recorded: Value; measured: Value }[];
  /** Entries that the record has as measured, and that this run could not confirm. */
  unconfirmed: string[];
}

/** A delay depends on the machine, and a fast watcher may win the race with the very next request. */
const isSame = (id: string, recorded: Value, measured: Value) =>
  recorded === measured || id === "limits.watcher-delay-ms" || (recorded === "delayed" && measured !== "old");

export function compare(boundary: Boundary, findings: Finding[]): Comparison {
  const entries = entriesOf(boundary);
  const known = new Map(entries.flatMap((entry) => (entry.evidence === "unknown" ? [] : [[entry.id, entry.value]])));
  const wasMeasured = (id: string) => entries.some((entry) => entry.id === id && entry.evidence === "measured");
  return {
    moved: findings.flatMap(({ id, value: measured }) => {
      const recorded = known.get(id);
      return recorded === undefined || measured === undefined || isSame(id, recorded, measured)
        ? []
        : [{ id, recorded, measured }];
    }),
    unconfirmed: findings.filter(({ id, inconclusive }) => inconclusive && wasMeasured(id)).map(({ id }) => id),
  };
}
