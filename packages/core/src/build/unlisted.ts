import type { Claim, Output } from "../adapter/contract.js";
import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { isSameContent } from "../manifest/source-file.js";
import { mergeDeep } from "../project/merge.js";
import { canonical, groupBy, unique } from "../util/collections.js";
import { sourcesOf, type TargetOutput } from "./outputs.js";

/** The part of a listed target's output that `output` would change, if any: the file, or one of its keys. */
function intrusionOn(listed: Output, output: Output): string | undefined {
  if ("content" in listed && "content" in output) {
    return isSameContent(listed.content, output.content) ? undefined : output.path;
  }
  if ("content" in listed || "content" in output) return output.path;
  const changes = (claim: Claim, theirs: Claim) =>
    !claim.entry &&
    canonical(claim.key) === canonical(theirs.key) &&
    canonical(mergeDeep(theirs.value, claim.value)) !== canonical(theirs.value);
  const claim = output.claims.find((each) => listed.claims.some((theirs) => changes(each, theirs)));
  return claim && `"${claim.key.join(".")}" in ${output.path}`;
}

/** Leaves out, with a warning, each output of an unlisted target that would change one of a listed target. */
export function withoutIntrusions(all: TargetOutput[], unlisted: string[], report: Diagnostic[]): TargetOutput[] {
  if (unlisted.length === 0) return all;
  const isListed = ({ targets }: TargetOutput) => targets.some((id) => !unlisted.includes(id));
  const listedAt = groupBy(all.filter(isListed), ({ output }) => output.path);
  return all.filter((candidate) => {
    const rivals = isListed(candidate) ? [] : (listedAt.get(candidate.output.path) ?? []);
    const [place] = rivals.flatMap(({ output }) => intrusionOn(output, candidate.output) ?? []);
    if (!place) return true;
    const [target = ""] = candidate.targets;
    const [file] = sourcesOf(candidate);
    const others = unique(rivals.flatMap(({ targets }) => targets));
    report.push({ ...buildProblems.TARGET_UNLISTED(file ? { file } : undefined, target, place, others), target });
    return false;
  });
}
