import { expandBraces, oneLine } from "@xcaf/adapter-kit";

/** A `---` anywhere would end the header. */
const bare = (value: unknown) => oneLine(String(value)).replace(/-{3,}/g, "--");

/**
 * Cursor reads the headers of rules and agents line by line, not as YAML: it keeps quotes, decodes no escapes and
 * knows no brackets. So every value is bare and on one line. A list is indented under its key.
 */
export function withHeader(header: Record<string, unknown>, body: string): string {
  const lines = Object.entries(header).flatMap(([key, value]) => {
    if (Array.isArray(value)) return [`${bare(key)}:`, ...value.map((item) => `  - "${bare(item)}"`)];
    return value === undefined || value === null
      ? []
      : `${bare(key)}: ${bare(typeof value === "object" ? JSON.stringify(value) : value)}`;
  });
  return `---\n${lines.join("\n")}\n---\n\n${body}\n`;
}

/** Commas are the documented form. A glob that they would break needs the list form. */
export function globsValue(globs: string[]): string | string[] | undefined {
  // In Cursor `*.ts` covers only the root; in the language, as in .gitignore, any depth.
  const plain = globs.flatMap(expandBraces).map((glob) => (glob.includes("/") ? glob : `**/${glob}`));
  return plain.some((glob) => /,| #|^["'[]/.test(glob)) ? plain : plain.join(",") || undefined;
}
