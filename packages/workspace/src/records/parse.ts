import * as z from "zod/mini";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";

const unreadable = (path: string, cause: string) =>
  new Stop(workspaceProblems.RECORD_UNREADABLE({ file: path }, path, cause));

export function parseRecord(path: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw unreadable(path, "it is not JSON");
  }
}

/** `newest` is the latest version of the format that this xcaf knows. */
export function checkRecord<T>(path: string, written: unknown, schema: z.core.$ZodType<T>, newest = 1): T {
  const { version } = Object(written);
  if (typeof version === "number" && version > newest)
    throw new Stop(workspaceProblems.RECORD_TOO_NEW({ file: path }, path, version));
  const { data, error } = z.safeParse(schema, written, { jitless: true });
  if (error) throw unreadable(path, `"${error.issues[0]?.path.join(".")}" is not valid`);
  return data;
}
