import * as z from "zod";
import { isRecord, mapValues, once } from "../util/collections.js";
import { EVIDENCE, OBSERVERS, SEEN, STARTS, SURFACES } from "./boundary-terms.js";

/** A fact that says how it is known. */
function withEvidence<Shape extends z.ZodRawShape>(shape: Shape) {
  const fact = z.object({ ...shape, note: z.string().optional() });
  return z.discriminatedUnion("evidence", [
    fact.extend({ evidence: z.literal("measured"), version: z.string().min(1), date: z.string().min(1) }),
    fact.extend({ evidence: z.literal("documented"), url: z.string().startsWith("http") }),
    fact.extend({ evidence: z.literal("unknown") }),
  ]);
}

/** A boundary that uses only what this version knows. The conformance suite holds an adapter to it. */
export const boundarySchema = once(() => {
  const cell = withEvidence({ sees: z.enum(SEEN) }).refine(
    ({ sees, evidence }) => evidence !== "unknown" || sees === "unknown",
    "a cell without evidence must be unknown",
  );

  const subagent = withEvidence({ startsWith: z.enum(STARTS) });

  return z.object({
    version: z.literal(1),
    surfaces: z.partialRecord(z.enum(SURFACES), z.partialRecord(z.enum(OBSERVERS), cell)),
    subagents: z.object({ custom: subagent, builtIn: z.record(z.string(), subagent) }).optional(),
    scopes: z.record(z.string(), withEvidence({ works: z.boolean().nullable() })).optional(),
    crosses: z.record(z.string(), withEvidence({ crosses: z.boolean().nullable() })).optional(),
    traits: z.record(z.string(), withEvidence({ holds: z.boolean().nullable() })).optional(),
    limits: z.record(z.string(), withEvidence({ value: z.number().nullable() })).optional(),
  });
});

const isNewWord = (word: unknown, known: readonly string[]) => typeof word === "string" && !known.includes(word);

const onlyKeys = (value: unknown, keys: readonly string[]) =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).filter(([key]) => keys.includes(key))) : value;

/** What a fact counts as when it uses a word that this version does not know. `nothing` makes the relay send all. */
const UNKNOWN = { sees: "unknown", startsWith: "nothing", works: null, crosses: null, holds: null, value: null };

function withKnownWords(node: unknown): unknown {
  if (!isRecord(node)) return node;
  if (typeof node.evidence !== "string") return mapValues(node, withKnownWords);
  const isNewer =
    isNewWord(node.evidence, EVIDENCE) || isNewWord(node.sees, SEEN) || isNewWord(node.startsWith, STARTS);
  return isNewer ? { ...(onlyKeys(UNKNOWN, Object.keys(node)) as object), evidence: "unknown" } : node;
}

/** Leaves out the surfaces and observers that a newer release has added, and takes its new words as unknown. */
function withoutAdditions(boundary: unknown): unknown {
  if (!isRecord(boundary) || !isRecord(boundary.surfaces)) return boundary;
  const surfaces = onlyKeys(boundary.surfaces, SURFACES) as Record<string, unknown>;
  return withKnownWords({ ...boundary, surfaces: mapValues(surfaces, (cells) => onlyKeys(cells, OBSERVERS)) });
}

/** A boundary from any release of version 1, read as far as this one understands it. */
export const anyBoundarySchema = once(() => z.preprocess(withoutAdditions, boundarySchema()));
