// Claude Code's path patterns. They are gitignore patterns that ignore case, and whose start says where they apply.
import { posix } from "node:path";
import ignore from "ignore";

/** Absolute paths. */
export interface PatternRoots {
  project: string;
  home: string;
}

/** `C:\a` is `/c/a`, as a rule spells it. */
const withSlashes = (path: string) =>
  /^[A-Za-z]:[\\/]/.test(path) ? `/${path[0]?.toLowerCase()}${path.slice(2).replaceAll("\\", "/")}` : path;

function anchored(pattern: string, { project, home }: PatternRoots): { base: string; glob: string } {
  if (pattern.startsWith("//")) return { base: "/", glob: pattern.slice(1) };
  if (pattern.startsWith("~/")) return { base: withSlashes(home), glob: pattern.slice(1) };
  return { base: withSlashes(project), glob: pattern.replace(/^\.\//, "") };
}

/** Returns a function that gives the index of the pattern which covers an absolute path, if any does. */
export function patternFinder(patterns: string[], roots: PatternRoots): (path: string) => number | undefined {
  const byBase = new Map<string, ReturnType<typeof ignore>>();
  for (const [index, pattern] of patterns.entries()) {
    const negation = pattern.startsWith("!") ? "!" : "";
    const { base, glob } = anchored(pattern.slice(negation.length), roots);
    const rules = byBase.get(base) ?? ignore({ allowRelativePaths: true });
    byBase.set(base, rules.add({ pattern: negation + glob, mark: `${index}` }));
  }
  return (path) => {
    for (const [base, rules] of byBase) {
      const inside = posix.relative(base, withSlashes(path));
      if (inside === "" || inside === ".." || inside.startsWith("../")) continue;
      const { ignored, rule } = rules.test(path.endsWith("/") ? `${inside}/` : inside);
      if (ignored) return Number(rule?.mark);
    }
    return undefined;
  };
}
