/** One of the relay's stored files. Undefined if it is missing, damaged or of another version. */
export function parseStored<T extends { version: 1 }>(json: string | undefined): T | undefined {
  try {
    const value: T = JSON.parse(json ?? "");
    return value.version === 1 ? value : undefined;
  } catch {
    return undefined;
  }
}
