const MOST_ALTERNATIVES = 256;

/** `*.{ts,tsx}` as two globs, for a runtime that splits at every comma. */
export function expandBraces(glob: string): string[] {
  const expanded: string[] = [];
  const pending = [glob];
  for (const next of pending) {
    const group = /\{([^{}]*,[^{}]*)\}/.exec(next);
    if (!group) expanded.push(next);
    else
      pending.push(
        ...(group[1] ?? "")
          .split(",")
          .map((part) => next.slice(0, group.index) + part + next.slice(group.index + group[0].length)),
      );
    if (pending.length > MOST_ALTERNATIVES) return [glob];
  }
  return [...new Set(expanded)];
}
