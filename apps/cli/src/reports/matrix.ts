import { table } from "../terminal/table.js";

const OBSERVERS = ["next-request", "next-turn", "subagent", "fork", "resume"];
const HEADINGS: Record<string, string> = {
  subagents: "A subagent starts with the instructions of",
  scopes: "A blueprint for one spawn (a marker), for a running session (use), or from its start (start)",
  crosses: "Crosses to a subagent",
  traits: "Traits",
  limits: "Limits",
};

export const LEGEND = [
  "Rows: a kind of config that changes in mid-session. Columns: who is then sent which version of it.",
  "next-request, next-turn: the main agent. subagent, fork: one spawned afterwards. resume: the session, reopened.",
  "new, old, both: which version is sent. delayed: new once a file watcher has fired. ?: unknown. -: does not apply.",
];

/** What the relay does about the texts that a subagent would get in their old version, if there are any. */
export function relayLine(entries: { id: string; value?: unknown }[]): string | undefined {
  const valueAt = (id: string) => entries.find((entry) => entry.id === id)?.value;
  const [observer, who] = valueAt("limits.depth") === 0 ? ["next-request", "the agent"] : ["subagent", "a subagent"];
  const locked = ["context", "nested-context", "rule", "scoped-rule"].filter(
    (surface) => valueAt(`surfaces.${surface}.${observer}`) === "old",
  );
  if (locked.length === 0) return undefined;
  return valueAt("traits.relay-delivers-whole") === true
    ? `The table shows what files alone do. With xcaf's relay hook, ${who} also gets the new ${locked.join(", ")}.`
    : `xcaf knows no way to send ${who} the new ${locked.join(", ")}.`;
}

export const wordFor = (value: unknown): string =>
  value === true ? "yes" : value === false ? "no" : `${value ?? "none"}`;

/** A boundary's entries as a matrix of surfaces by observers, and a list for each other section. */
export function matrix(entries: { id: string; text: string; note?: string }[]): string[] {
  const cells = new Map(entries.map(({ id, text }) => [id, text]));
  const surfaces = new Set(entries.flatMap(({ id }) => /^surfaces\.([^.]+)/.exec(id)?.[1] ?? []));
  const rows = [...surfaces].map((surface) => [
    surface,
    ...OBSERVERS.map((observer) => cells.get(`surfaces.${surface}.${observer}`) ?? "-"),
  ]);
  const lists = Object.entries(HEADINGS).flatMap(([section, heading]) => {
    const listed = entries
      .filter(({ id }) => id.startsWith(`${section}.`))
      .map(({ id, text, note = "" }) => [id.replace(/^\w+\.(builtIn\.)?/, ""), text, note]);
    return listed.length > 0 ? ["", heading, ...table(listed)] : [];
  });
  return [...(rows.length > 0 ? table([["after a change to", ...OBSERVERS], ...rows]) : []), ...lists];
}
