import * as z from "zod";
import { canonical, once } from "../util/collections.js";
import { outputPathFault } from "../util/paths.js";
import { anyBoundarySchema } from "./boundary-schema.js";
import type { Adapter } from "./contract.js";

// An adapter may be newer than this xcaf, so keys and words that are not known here pass. See docs/adapters.md.
const contract = once(() => {
  const callable = z.custom((value) => typeof value === "function", "must be a function");
  const inside = z.string().refine((path) => !outputPathFault(path), "must be a path inside the folder");
  const place = z.object({ context: z.string(), rule: z.string() });

  const layout = z.object({
    folder: z.string().refine((folder) => !outputPathFault(folder), "must be a folder inside the project"),
    loads: z.array(z.object({ path: z.union([z.string().min(1), z.array(z.string().min(1))]) })),
    places: z.array(place).min(1),
    sparePlaces: z.array(place).optional(),
    personal: z
      .object({
        places: z.array(place).optional(),
        localFiles: z.record(z.string(), z.string()).optional(),
        skipList: z.object({ path: z.string(), key: z.string(), folder: z.string() }).optional(),
      })
      .optional(),
  });

  return z.object({
    contract: z.literal(1, "this version of xcaf runs adapters of contract 1"),
    id: z.string().regex(/^[a-z][a-z0-9-]*$/, "use a-z, 0-9 and -"),
    supports: z.record(z.string(), z.union([z.literal("native"), z.object({ level: z.string(), why: z.string() })])),
    boundary: anyBoundarySchema(),
    layout,
    globalLayout: layout.optional(),
    homeVariables: z
      .array(z.object({ name: z.string(), moves: z.record(inside, z.literal(".").or(inside)) }))
      .optional(),
    relay: z.object({ script: z.string(), events: z.record(z.string(), z.object({ role: z.string() })) }).optional(),
    reader: callable.optional(),
    runtime: callable.optional(),
    render: callable,
  });
});

export type AdapterCheck = { kind: "valid"; adapter: Adapter } | { kind: "invalid"; fault: string };

/**
 * Whether this version can run `candidate`. The adapter that comes back has only the boundary entries that it knows.
 */
export function checkAdapter(candidate: unknown): AdapterCheck {
  const { data, error } = contract().safeParse(candidate, { jitless: true });
  if (!data) {
    const [issue] = error.issues;
    return { kind: "invalid", fault: `${issue?.path.join(".") || "its default export"}: ${issue?.message}` };
  }
  const adapter = candidate as Adapter;
  const hasAdditions = canonical(data.boundary) !== canonical(adapter.boundary);
  // The prototype is kept for an adapter that is an instance of a class.
  const copy = () => Object.assign(Object.create(Object.getPrototypeOf(adapter)), adapter, { boundary: data.boundary });
  return { kind: "valid", adapter: hasAdditions ? copy() : adapter };
}

/** Types an adapter. `boundary` is as imported from JSON; it is checked when the adapter is loaded. */
export const defineAdapter = (adapter: Omit<Adapter, "boundary"> & { boundary: object }): Adapter => adapter as Adapter;
