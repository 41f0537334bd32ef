import { catalogue, suggest } from "@xcaf/core/internal";
import { Stop } from "@xcaf/workspace/internal";

export const dispatchProblems = catalogue({
  INPUT_MISSING: ["error", (name: string) => [`The brief needs the input "${name}".`, `Pass --set ${name}=...`]],
  INPUT_UNKNOWN: [
    "error",
    (name: string, names: string[]) => [`No brief here has an input "${name}".`, suggest(name, names, "Leave it out.")],
  ],
  BRIEF_POINTS_BACK: [
    "warning",
    (words: string) => [
      `"${words}" points at a conversation that the child never saw.`,
      "Name the file or state the fact, under `ground`.",
    ],
  ],
  BRIEF_FILE_MISSING: [
    "warning",
    (path: string) => [
      `The child is told to read ${path}, which it will not find.`,
      "Check the path. A worktree has only committed files, and those of the child's needs.",
    ],
  ],
  BRIEF_NO_FRAME: [
    "warning",
    () => ["The brief does not say what to return.", "Give `returns` a `frame` or a `schema`."],
  ],
  BRIEF_NO_STOP: ["warning", () => ["The brief does not say when to stop.", "Add `done-when`."]],
  BRIEF_NO_REASON: [
    "warning",
    () => ["The brief gives no reason to delegate.", "Add `why`, or do the work in the parent."],
  ],
  BUDGET_UNENFORCED: [
    "warning",
    (what: string, how: string) => [
      `${how} cannot enforce ${what}, so the child is only asked to keep to it.`,
      "Put the limit on the agent, or choose another way to spawn it.",
    ],
  ],
  GRANT_UNSUPPORTED: [
    "warning",
    (runtime: string) => [
      `${runtime} cannot approve tools for one run, so --allow has no effect.`,
      "Allow them in the project's settings.",
    ],
  ],
  TOOLS_HIDDEN: [
    "warning",
    (runtime: string, tools: string, flags: string) => [
      `The child is to change files, but ${runtime} does not offer it ${tools} with no approval.`,
      `Pass ${flags}, unless your own settings approve that.`,
    ],
  ],
  AGENT_NOT_APPLIED: [
    "warning",
    (agent: string) => [
      `The agent "${agent}" is not in the applied blueprint, so a running session cannot spawn it.`,
      "Add it to the base blueprint, or use `xcaf dispatch`.",
    ],
  ],
  NO_FORK: [
    "warning",
    (why: string) => [
      `There is no fork here: ${why}. The child gets a slice of that run's record instead.`,
      "Ask for `--context partial` to choose the slice.",
    ],
  ],
  NEED_UNMET: [
    "error",
    (brief: string, need: string) => [
      `The brief "${brief}" needs "${need}", and no run of that is named.`,
      `Add ${need} to the command, or name its run with --from. If its work is committed already, pass --skip-need ${need}.`,
    ],
  ],
  NEED_FAILED: [
    "error",
    (run: string, status: string) => [
      `The need ${run} ended as ${status}.`,
      "Finish it with `xcaf runs resume`, and name that new run. Or dispatch its brief again.",
    ],
  ],
  NEED_ELSEWHERE: [
    "error",
    (run: string, id: string) => [
      `The work of ${run} is in its worktree, and a child in this folder would not see it.`,
      `Dispatch with --worktree, or run \`xcaf runs merge ${id}\` first.`,
    ],
  ],
  NEED_NOT_GIVEN: [
    "warning",
    (need: string) => [
      `The brief needs "${need}", and the prompt has nothing of it.`,
      `Name its run with --from, or pass --skip-need ${need}.`,
    ],
  ],
  NO_SUBAGENT_TOOL: [
    "warning",
    (runtime: string, target: string) => [
      `${runtime} has no subagents, so it has no tool that takes this prompt.`,
      `\`xcaf dispatch --target ${target}\` runs the task in a session of its own.`,
    ],
  ],
  WORK_NOT_MERGED: [
    "warning",
    (run: string, id: string) => [
      `The work of ${run} is in its worktree, and a subagent in this folder will not see it.`,
      `Run \`xcaf runs merge ${id}\` first.`,
    ],
  ],
  SLICE_WITHOUT_FILES: [
    "warning",
    (run: string, id: string) => [
      `The child gets the record of ${run}, but not the files that it changed.`,
      `For those, put that brief in the child's \`needs\`, or pass --needs ${id} --worktree.`,
    ],
  ],
  REQUEST_INVALID: ["error", (fault: string, remedy: string) => [fault, remedy]],
  TRUST_NEEDED: [
    "error",
    (runtime: string, folder: string, loss: string, wasAsked: boolean) => [
      `${runtime} does not trust ${folder}, and would ${loss}.`,
      wasAsked
        ? "It has no way to grant that for one run. Start it in the repository once, and trust it there."
        : "Pass --trust, which trusts it for this run only.",
    ],
  ],
  BLUEPRINT_IN_USE: [
    "error",
    (run: string, blueprint: string) => [
      `The run ${run} is working in this folder under ${blueprint}, and a switch would change its instructions.`,
      "Pass --overlay or --worktree, or wait for it.",
    ],
  ],
  DISPATCH_SWITCHES: [
    "warning",
    (blueprint?: string) => [
      `This switches the whole checkout to ${blueprint ? `the blueprint "${blueprint}"` : "the baseline"}, and leaves it so.`,
      "`xcaf apply` returns to the baseline. With --overlay or --worktree, no file of the checkout changes.",
    ],
  ],
  MARKER_IN_TASK_NAME: [
    "warning",
    (runtime: string, suffix: string) => [
      `${runtime} hides a spawn's prompt from hooks, so the task's name has to carry the marker.`,
      `If the spawn tool takes a task name, end it with ${suffix}.`,
    ],
  ],
  GIT_FAILED: [
    "error",
    (command: string, cause: string) => [
      `git ${command} failed: ${cause}`,
      "A worktree needs a repository with a commit, and merging needs git 2.38 or later.",
    ],
  ],
  CHANGES_UNKNOWN: [
    "warning",
    () => [
      "This is not a git repository, so the files that the child changes cannot be told.",
      "Run `git init` to have them recorded and checked.",
    ],
  ],
  LOG_UNTRANSLATED: [
    "warning",
    (target: string, cause: string) => [
      `The adapter of "${target}" could not be loaded, so the log shows the runtime's own lines. ${cause}`,
      "Run `xcaf validate`.",
    ],
  ],
  BOUNDARY_IGNORED: [
    "warning",
    (path: string) => [
      `git ignores ${path}, so what the child writes there reaches neither a run that needs it nor a merge.`,
      "Have it write to another path, or stop ignoring that one.",
    ],
  ],
  RUN_UNKNOWN: [
    "error",
    (id: string, ids: string[]) => [`"${id}" does not name one run.`, suggest(id, ids, "There are no runs yet.")],
  ],
  NOT_IN_SESSION: [
    "error",
    () => [
      "`--from session` means the session whose shell this is, and this is no runtime's shell.",
      "Name one as `--from session:<id>`. `xcaf status` lists them.",
    ],
  ],
  SESSION_NOT_NAMED: [
    "error",
    (cause: string, ids: string[]) => [
      cause,
      ids.length > 0
        ? `Pass \`--from session:<id>\` with one of: ${ids.join(", ")}.`
        : "xcaf knows of a session once the relay has run in it, or once it has dispatched it.",
    ],
  ],
  TRANSCRIPT_UNREADABLE: [
    "error",
    (runtime: string, id: string, cause: string) => [
      `No context can be cut from the ${runtime} session ${id}: ${cause}.`,
      "Put what the child needs in its brief, under `ground`.",
    ],
  ],
  WORKTREE_KEPT: [
    "warning",
    (id: string, path: string, why: string) => [
      `The run ${id} is kept: its worktree, ${path}, ${why}.`,
      `Take the work with \`xcaf runs merge ${id}\`, or discard it with \`xcaf runs clean ${id} --force\`.`,
    ],
  ],
  RUN_IN_USE: [
    "warning",
    (id: string, user: string) => [
      `The run ${id} is kept: ${user === id ? "it has not ended" : `${user} has not ended, and uses it`}.`,
      `Run \`xcaf runs wait ${user}\` or \`xcaf runs stop ${user}\` first.`,
    ],
  ],
  MERGE_BREACHED: [
    "error",
    (run: string, breach: string) => [
      `The run ${run} broke its contract: ${breach}. Nothing was merged.`,
      "Read it with `xcaf runs diff`, and pass --force to merge it all the same.",
    ],
  ],
  MERGE_UNFINISHED: [
    "warning",
    (run: string, status: string) => [
      `The run ${run} ended as ${status}, so its work may be incomplete.`,
      "Check it before you rely on it.",
    ],
  ],
  MERGE_LEAVES_OUT: [
    "warning",
    (run: string, what: string, folder: string) => [
      `The run ${run} has ${what}, which a merge does not bring.`,
      `Copy what you want from ${folder}. \`runs clean\` keeps that folder until it is forced.`,
    ],
  ],
  MERGE_WOULD_TOUCH: [
    "error",
    (paths: string, why: string) => [
      `Your uncommitted changes to ${paths} are in the way: ${why}. Nothing was merged.`,
      "Commit, stash or move them, and merge again.",
    ],
  ],
  MERGE_CONFLICT: [
    "error",
    (run: string, paths: string, command: string) => [
      `The work of ${run} conflicts with this checkout, in ${paths}.`,
      `Resolve it, \`git add\` and \`git commit\`, then run this again for whatever is left. \`git ${command} --abort\` backs out of the conflict.`,
    ],
  ],
});

export const invalidRequest = (fault: string, remedy: string) =>
  new Stop(dispatchProblems.REQUEST_INVALID(undefined, fault, remedy));
