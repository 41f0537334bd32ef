import type { PayloadTest, RelayEvent } from "@xcaf/core";

type Json = Record<string, unknown>;

export const valueAt = (root: unknown, path: string): unknown =>
  path.split(".").reduce((value, key) => (value as Json | undefined)?.[key], root);

function setAt(root: Json, path: string, value: unknown): void {
  const keys = path.split(".");
  let parent = root;
  for (const key of keys.slice(0, -1)) {
    parent[key] ??= {};
    parent = parent[key] as Json;
  }
  parent[keys.at(-1) ?? ""] = value;
}

export function passes(test: PayloadTest | undefined, payload: unknown): boolean {
  if (!test) return false;
  const value = valueAt(payload, test.field);
  if (value === undefined || value === null || value === "") return test.absent === true;
  if (test.equalsEnv) return value === process.env[test.equalsEnv];
  return test.oneOf ? test.oneOf.includes(String(value)) : !test.absent;
}

export function replyWith(text: string, shape: NonNullable<RelayEvent["reply"]>, payload: unknown): string {
  const reply: Json = {};
  for (const [path, value] of Object.entries(shape.set ?? {})) setAt(reply, path, value);
  for (const [path, from] of Object.entries(shape.copy ?? {})) setAt(reply, path, valueAt(payload, from));
  const already = valueAt(reply, shape.textAt);
  setAt(reply, shape.textAt, typeof already === "string" ? `${text}\n\n${already}` : text);
  return JSON.stringify(reply);
}
