import * as z from "zod";
import { once } from "../collections.js";
import { outputPathFault } from "../paths.js";
import { boundarySchema } from "./boundary-schema.js";
import type { Adapter } from "./contract.js";

const contract = once(() => {
  const callable = z.custom((value) => typeof value === "function", "must be a function");
  const place = z.object({ context: z.string(), rule: z.string() });

  const layout = z.object({
    folder: z.string().refine((folder) => !outputPathFault(folder), "must be a folder inside the project"),
    loads: z.array(z.object({ path: z.union([z.string().min(1), z.array(z.string().min(1))]) })),
    places: z.array(place).min(1),
  });

  return z.object({
    contract: z.literal(1, "this version of xcaf runs adapters of contract 1"),
    id: z.string().regex(/^[a-z][a-z0-9-]*$/, "use a-z, 0-9 and -"),
    supports: z.record(
      z.string(),
      z.union([z.literal("native"), z.object({ level: z.enum(["emulated", "dropped"]), why: z.string() })]),
    ),
    boundary: boundarySchema(),
    layout,
    globalLayout: layout.optional(),
    relay: z.object({ script: z.string(), events: z.record(z.string(), z.object({ role: z.string() })) }).optional(),
    reader: callable.optional(),
    runtime: callable.optional(),
    render: callable,
  });
});

/** Why `candidate` is not an adapter that this version can run, if it is not. */
export function adapterFault(candidate: unknown): string | undefined {
  const [issue] = contract().safeParse(candidate, { jitless: true }).error?.issues ?? [];
  return issue && `${issue.path.join(".") || "its default export"}: ${issue.message}`;
}

/** Types an adapter. `boundary` is as imported from JSON; it is checked when the adapter is loaded. */
export const defineAdapter = (adapter: Omit<Adapter, "boundary"> & { boundary: object }): Adapter => adapter as Adapter;
