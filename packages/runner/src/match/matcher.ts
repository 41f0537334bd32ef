/** The names in a matcher such as `Edit|Write`. Undefined if it is a regular expression. */
export const namesInMatcher = (matcher: string): string[] | undefined =>
  /^[\w|, -]+$/.test(matcher) ? matcher.split(/[|,]/).map((name) => name.trim()) : undefined;

/** As in Claude Code: a list of names is compared exactly, and a regular expression matches anywhere. */
export function matcherTakes(matcher: string | undefined, name: string): boolean {
  if (!matcher || matcher === "*") return true;
  try {
    return namesInMatcher(matcher)?.includes(name) ?? new RegExp(matcher).test(name);
  } catch {
    return false;
  }
}

/** A rule such as `Read(.env)`, taken apart. */
export function parseRule(rule: string): { tool: string; pattern?: string } {
  const [, tool = rule, pattern] = /^([^(]+)\((.*)\)$/s.exec(rule.trim()) ?? [];
  return { tool, pattern: pattern === "*" ? undefined : pattern || undefined };
}
