import * as z from "zod";

export const text = z.string().optional();
export const flag = z.boolean().optional();
export const count = z.int().optional();
export const list = z.array(z.string()).optional();
export const textMap = z.record(z.string(), z.string()).optional();
export const freeForm = z.record(z.string(), z.unknown());

export const targetOptions = z
  .record(
    z.string(),
    z.strictObject({
      "skip-synthesis": flag,
      "suppress-fidelity-warnings": flag,
      hooks: textMap,
      provider: freeForm.optional(),
    }),
  )
  .optional();

/** The keys that any resource may have. */
export const resourceFields = {
  name: text,
  description: text,
  targets: targetOptions,
  except: list,
  native: z.record(z.string(), freeForm).optional(),
  output: textMap,
  "imported-from": z.record(z.string(), z.array(z.string())).optional(),
};

/** A field's schema, without its `optional()`. */
export function unwrap(schema: z.core.$ZodType): z.core.$ZodType {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  return def.type === "optional" ? unwrap(def.innerType) : schema;
}
