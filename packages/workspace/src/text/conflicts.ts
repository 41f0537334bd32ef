// The markers that git leaves in a file when a merge fails.

const CONFLICT =
  /^<{7}(?: .*)?\r?\n([\s\S]*?)^(?:\|{7}(?: .*)?\r?\n[\s\S]*?^)?={7}\r?\n([\s\S]*?)^>{7}(?: .*)?\r?$\n?/gm;

/** The file as each side of its conflicts has it. Undefined if it has none. */
export function conflictSides(text: string): [ours: string, theirs: string] | undefined {
  if (!text.includes(">>>>>>>")) return undefined;
  const ours = text.replace(CONFLICT, "$1");
  return ours === text ? undefined : [ours, text.replace(CONFLICT, "$2")];
}
