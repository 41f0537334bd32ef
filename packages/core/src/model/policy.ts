import * as z from "zod";
import { count, flag, list, resourceFields, text } from "./fields.js";

export const policy = z.strictObject({
  ...resourceFields,
  severity: z.enum(["error", "warning", "off"]),
  target: z.enum(["agent", "skill", "rule", "hook", "settings", "output"]),
  match: z
    .strictObject({ "has-tool": text, "has-field": text, "name-matches": text, "target-includes": text })
    .optional(),
  require: z
    .array(
      z.strictObject({
        field: z.string(),
        "is-present": flag,
        "min-length": count,
        "max-count": count,
        "one-of": list,
      }),
    )
    .optional(),
  deny: z
    .array(z.strictObject({ "content-contains": list, "content-matches": text, "path-contains": text }))
    .optional(),
});
