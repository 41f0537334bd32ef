import * as z from "zod";

export const TEXT_SURFACES = ["context", "nested-context", "rule", "scoped-rule", "on-demand-rule"] as const;
export const SURFACES = [...TEXT_SURFACES, "skill", "agent", "command", "hooks", "settings", "mcp", "memory"] as const;
export const OBSERVERS = ["next-request", "next-turn", "subagent", "fork", "resume"] as const;

export type TextSurface = (typeof TEXT_SURFACES)[number];
export type Surface = (typeof SURFACES)[number];
export type Observer = (typeof OBSERVERS)[number];

/** A fact that says how it is known. */
function withEvidence<Shape extends z.ZodRawShape>(shape: Shape) {
  const fact = z.object({ ...shape, note: z.string().optional() });
  return z.discriminatedUnion("evidence", [
    fact.extend({ evidence: z.literal("measured"), version: z.string().min(1), date: z.string().min(1) }),
    fact.extend({ evidence: z.literal("documented"), url: z.string().startsWith("http") }),
    fact.extend({ evidence: z.literal("unknown") }),
  ]);
}

const cell = withEvidence({ sees: z.enum(["new", "old", "both", "delayed", "unknown"]) }).refine(
  ({ sees, evidence }) => evidence !== "unknown" || sees === "unknown",
  "a cell without evidence must be unknown",
);

const subagent = withEvidence({ startsWith: z.enum(["session", "nothing", "parent"]) });

export const boundarySchema = z.object({
  version: z.literal(1),
  surfaces: z.partialRecord(z.enum(SURFACES), z.partialRecord(z.enum(OBSERVERS), cell)),
  subagents: z.object({ custom: subagent, builtIn: z.record(z.string(), subagent) }).optional(),
  crosses: z.record(z.string(), withEvidence({ crosses: z.boolean().nullable() })).optional(),
  traits: z.record(z.string(), withEvidence({ holds: z.boolean().nullable() })).optional(),
  limits: z.record(z.string(), withEvidence({ value: z.number().nullable() })).optional(),
});

/** What a runtime locks for a session, as `boundary.json` stores it. A cell that is left out is unknown. */
export type Boundary = z.infer<typeof boundarySchema>;

export const seenBy = (boundary: Boundary, surface: Surface, observer: Observer) =>
  boundary.surfaces[surface]?.[observer]?.sees ?? "unknown";

/** True unless a subagent spawned right after a change is known to see it. */
export const isLocked = (boundary: Boundary, surface: Surface): boolean =>
  seenBy(boundary, surface, "subagent") !== "new";
