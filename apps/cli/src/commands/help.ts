import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { KINDS, manifestProblems, referenceOf } from "@xcaf/core/internal";
import type { CommonFlags, Output } from "../terminal/output.js";
import { table } from "../terminal/table.js";

export interface Flags extends CommonFlags {
  xcaf?: string;
  out?: string;
}

const EXAMPLES: Record<string, string> = {
  steps: "[{ name: First, instructions: Say what to do. }]",
  description: "Say what it is for.",
  task: "Say the one objective.",
};

function templateOf({ kind, keys, hasBody }: ReturnType<typeof referenceOf>): string {
  const lines = keys.map(({ key, type, required, description }) => {
    if (key === "name") return `name: my-${kind}`;
    return required || key === "task"
      ? `${key}: ${EXAMPLES[key] ?? type.split(" | ")[0]} # ${description}`
      : `# ${key}: # (${type}) ${description}`;
  });
  const header = [`kind: ${kind}`, 'version: "1.0"', ...lines, ""].join("\n");
  return hasBody ? `---\n${header}---\nIts text goes here.\n` : header;
}

function writeNew(folder: string, name: string, text: string, flags: CommonFlags, output: Output): boolean {
  const path = join(folder, name);
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, text, { flag: "wx" });
  } catch (error) {
    const remedy = "Choose another folder with --out.";
    return output.failure(
      [{ code: "IO_FAILED", severity: "error", message: (error as Error).message, remedy, file: path }],
      flags,
    );
  }
  if (flags.json) output.json({ ok: true, path });
  else output.line(`  + ${path}`, "green");
  return true;
}

export function run(flags: Flags, output: Output): boolean {
  const kind = KINDS.find((each) => each === flags.xcaf);
  if (!kind) return output.failure([manifestProblems.KIND_UNKNOWN(undefined, flags.xcaf ?? "", KINDS)], flags);
  const reference = referenceOf(kind);
  if (flags.out) return writeNew(flags.out, `${kind}.xcaf`, templateOf(reference), flags, output);
  if (flags.json) output.json(reference);
  else {
    output.line(`kind: ${kind}. ${reference.description}`, "bold");
    const rows = reference.keys.map(({ key, type, required, description }) => {
      const isChoice = type.includes("|");
      return [
        key,
        isChoice ? "choice" : type,
        [required && "Required.", description, isChoice && `One of ${type}.`].filter(Boolean).join(" "),
      ];
    });
    for (const line of table(rows)) output.line(line);
  }
  return true;
}
