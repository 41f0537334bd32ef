// The warnings that a plan gives rise to, beyond those of the planner.
import type { Diagnostic } from "@xcaf/core";
import { uniqueBy } from "@xcaf/core/internal";
import { workspaceProblems } from "../diagnostics/problems.js";
import { bufferOf } from "../disk/content.js";
import type { Disk } from "../disk/disk.js";
import type { Plan } from "../plan/plan.js";
import type { Workspace } from "../sources/open.js";
import { commentsOf } from "../text/comments.js";

const approvalsFor = ({ steps }: Plan) =>
  uniqueBy(
    steps.flatMap(({ path, targets, needs = [] }) => needs.map((need) => ({ path, targets, need }))),
    ({ need }) => need,
  ).map(({ path, targets: [target, ...others], need }) => ({
    ...workspaceProblems.APPROVAL_NEEDED({ file: path }, need),
    ...(others.length === 0 && { target }),
  }));

/** An adopted file means the same as its output, but may have comments that nothing else has. */
function commentsSetAside({ steps }: Plan, { sources }: Workspace): Diagnostic[] {
  const isInSources = (comment: string) => sources.some(({ content }) => bufferOf(content).includes(comment));
  return steps.flatMap(({ path, original }) =>
    original && !commentsOf(path, `${original.bytes}`).every(isInSources)
      ? workspaceProblems.COMMENTS_SET_ASIDE({ file: path }, path, original.keptAt)
      : [],
  );
}

function linkStubs({ next }: Plan, disk: Disk): Diagnostic[] {
  // An output that merely looks like a stub was written as a plain file.
  const isFollowed = (path: string) => !Object.hasOwn(next.files, path) || next.files[path]?.real !== undefined;
  return disk
    .stubs()
    .flatMap(([path, to]) => (isFollowed(path) ? workspaceProblems.LINK_AS_TEXT({ file: path }, path, to) : []));
}

export const noticesFor = (plan: Plan, workspace: Workspace, disk: Disk): Diagnostic[] => [
  ...approvalsFor(plan),
  ...commentsSetAside(plan, workspace),
  ...linkStubs(plan, disk),
];
