import * as z from "zod";
import { once } from "../collections.js";
import { OBSERVERS, SURFACES } from "./boundary.js";

/** A fact that says how it is known. */
function withEvidence<Shape extends z.ZodRawShape>(shape: Shape) {
  const fact = z.object({ ...shape, note: z.string().optional() });
  return z.discriminatedUnion("evidence", [
    fact.extend({ evidence: z.literal("measured"), version: z.string().min(1), date: z.string().min(1) }),
    fact.extend({ evidence: z.literal("documented"), url: z.string().startsWith("http") }),
    fact.extend({ evidence: z.literal("unknown") }),
  ]);
}

export const boundarySchema = once(() => {
  const cell = withEvidence({ sees: z.enum(["new", "old", "both", "delayed", "unknown"]) }).refine(
    ({ sees, evidence }) => evidence !== "unknown" || sees === "unknown",
    "a cell without evidence must be unknown",
  );

  const subagent = withEvidence({ startsWith: z.enum(["session", "nothing", "parent"]) });

  return z.object({
    version: z.literal(1),
    surfaces: z.partialRecord(z.enum(SURFACES), z.partialRecord(z.enum(OBSERVERS), cell)),
    subagents: z.object({ custom: subagent, builtIn: z.record(z.string(), subagent) }).optional(),
    crosses: z.record(z.string(), withEvidence({ crosses: z.boolean().nullable() })).optional(),
    traits: z.record(z.string(), withEvidence({ holds: z.boolean().nullable() })).optional(),
    limits: z.record(z.string(), withEvidence({ value: z.number().nullable() })).optional(),
  });
});
