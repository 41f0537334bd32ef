export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const fieldAt = (value: unknown, path: string): unknown =>
  path.split(".").reduce((inner, key) => Object(inner)[key], value) ?? undefined;

/** The first of the paths at which there is a value. */
export const firstSet = (value: unknown, paths: string | string[]): string | undefined =>
  [paths].flat().find((path) => fieldAt(value, path) !== undefined);

/** Undefined unless the text is a JSON object. */
export function objectIn(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export const textOf = (value: unknown): string | undefined => (typeof value === "string" && value) || undefined;

/** The keys under which a tool's input names a file or folder. */
export const PATH_KEYS = ["file_path", "notebook_path", "path"];

export const pathIn = (input: JsonObject): string | undefined =>
  PATH_KEYS.map((key) => textOf(input[key])).find(Boolean);
