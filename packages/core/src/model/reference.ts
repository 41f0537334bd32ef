import * as z from "zod";
import { describeKey, KIND_DESCRIPTIONS } from "./descriptions.js";
import { unwrap } from "./fields.js";
import { KINDS_WITH_BODY, type Kind, schemas } from "./kinds.js";

export const KINDS = Object.keys(schemas).filter((kind) => kind !== "template") as Kind[];

function typeOf(field: z.core.$ZodType): string {
  const schema = unwrap(field);
  if (schema instanceof z.ZodEnum) return schema.options.join(" | ");
  if (schema instanceof z.ZodArray) return unwrap(schema.element) instanceof z.ZodObject ? "list of maps" : "list";
  if (schema instanceof z.ZodString) return "text";
  if (schema instanceof z.ZodBoolean) return "true or false";
  if (schema instanceof z.ZodNumber) return "whole number";
  return schema instanceof z.ZodUnknown ? "any" : "map";
}

/** A kind's keys, for people. */
export const referenceOf = (kind: Kind) => ({
  kind,
  description: KIND_DESCRIPTIONS[kind],
  hasBody: KINDS_WITH_BODY.includes(kind),
  keys: Object.entries<z.ZodType>(schemas[kind].shape).map(([key, field]) => ({
    key,
    type: typeOf(field),
    required: !field.safeParse(undefined).success,
    description: describeKey(kind, key) ?? "",
  })),
});
