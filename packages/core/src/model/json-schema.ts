import * as z from "zod";
import { mapValues } from "../util/collections.js";
import { describeKey, KIND_DESCRIPTIONS } from "./descriptions.js";
import { isKind, type Kind, schemas } from "./kinds.js";

type Schema = Record<string, unknown>;

const DRAFT = "http://json-schema.org/draft-07/schema#";
const VARIABLE = { type: "string", pattern: "\\$\\{" };

/** Takes what the language does: a variable for any value, any scalar as text, and one scalar as a list. */
function lenient(schema: Schema): Schema {
  const { type, properties, items, additionalProperties: more } = schema;
  const deep = {
    ...schema,
    ...(properties !== undefined && { properties: mapValues(properties as Record<string, Schema>, lenient) }),
    ...(items !== undefined && { items: lenient(items as Schema) }),
    ...(typeof more === "object" && { additionalProperties: lenient(more as Schema) }),
  };
  if (type === undefined) return deep;
  if (type === "string" && !schema.enum) return { type: ["string", "number", "boolean", "null"] };
  const others = {
    array: [(deep as Schema).items],
    boolean: [{ type: "string", pattern: "^([Yy]es|[Nn]o|[Oo]n|[Oo]ff)$" }],
  };
  return { anyOf: [deep, ...(others[type as keyof typeof others] ?? []), VARIABLE, { type: "null" }] };
}

function schemaOfKind(kind: Kind): Schema {
  const { properties = {}, required = [] } = z.toJSONSchema(schemas[kind], { target: "draft-7" });
  return {
    title: `xcaf ${kind}`,
    description: KIND_DESCRIPTIONS[kind],
    type: "object",
    properties: {
      kind: { const: kind },
      version: { enum: ["1.0", "1", "1.0.0", 1] },
      ...mapValues(properties, (schema, key) => ({
        description: describeKey(kind, key),
        ...lenient(schema as Schema),
      })),
    },
    required: ["version", ...required],
    additionalProperties: false,
  };
}

/**
 * The JSON Schema of one kind's header or, with no kind, of any header that says its kind. Undefined for an unknown
 * kind.
 */
export function jsonSchemaOf(kind?: string): Schema | undefined {
  if (kind !== undefined) return isKind(kind) ? { $schema: DRAFT, ...schemaOfKind(kind) } : undefined;
  const kinds = Object.keys(schemas) as Kind[];
  return {
    $schema: DRAFT,
    title: "xcaf manifest",
    type: "object",
    properties: { kind: { enum: kinds } },
    // An override has no version, and requires no key.
    allOf: kinds.map((each) => ({
      if: { type: "object", properties: { kind: { const: each } }, required: ["kind", "version"] },
      // biome-ignore lint/suspicious/noThenProperty: JSON Schema's own keyword
      then: schemaOfKind(each),
    })),
  };
}
