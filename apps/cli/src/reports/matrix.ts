import { table } from "../terminal/table.js";

const OBSERVERS = ["next-request", "next-turn", "subagent", "fork", "resume"];
const HEADINGS: Record<string, string> = {
  subagents: "A subagent starts with the instructions of",
  crosses: "Crosses to a subagent",
  traits: "Traits",
  limits: "Limits",
};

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
