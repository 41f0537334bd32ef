import { RE2JS } from "re2js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import type { Manifest } from "../model/kinds.js";

/** RE2 runs in linear time, so no pattern can hang a build. */
export function patternMatcher(pattern: string): (text: string) => boolean {
  const compiled = RE2JS.compile(pattern);
  return (text) => compiled.matcher(text).find();
}

const globAsPattern = (glob: string) =>
  glob.replace(/\[[^\]]+\]|[^\w/]/gu, (part) => {
    if (part.startsWith("[") && part.length > 1) return part.replace(/^\[!/, "[^");
    return part === "*" ? ".*" : part === "?" ? "." : RE2JS.quote(part);
  });

export const globMatcher = (glob: string) => patternMatcher(`^${globAsPattern(glob)}$`);

function faultOf(compile: () => unknown): string | undefined {
  try {
    compile();
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

export function* checkPolicy({ deny = [], match, origin }: Manifest<"policy">): Generator<Diagnostic> {
  const globFault = faultOf(() => match?.["name-matches"] && globMatcher(match["name-matches"]));
  if (globFault) {
    const at = origin.at(["match", "name-matches"]);
    yield manifestProblems.VALUE_INVALID(at, "name-matches", "is not a glob", "Use *, ? and [a-z].");
  }
  for (const [index, entry] of deny.entries()) {
    const pattern = entry["content-matches"];
    const fault = faultOf(() => pattern && patternMatcher(pattern));
    if (fault) {
      const at = origin.at(["deny", index, "content-matches"]);
      const remedy = "RE2 has no look-around and no back-references.";
      yield manifestProblems.VALUE_INVALID(at, "content-matches", `is not an RE2 pattern (${fault})`, remedy);
    } else if (Object.keys(entry).length === 0) {
      const remedy = "Give it content-contains, content-matches or path-contains.";
      yield manifestProblems.VALUE_INVALID(origin.at(["deny", index]), "deny", "has an empty entry", remedy);
    }
  }
}
