import { catalogue } from "@xcaf/core/internal";

/** What there is to say about the list of outputs that `gitignore: true` keeps, and about their place in git. */
export const gitignoreProblems = catalogue({
  GITIGNORE_LIST_BROKEN: [
    "error",
    (why: string) => [
      `xcaf's list of outputs in .gitignore cannot be changed: ${why}.`,
      "Resolve any merge conflict. Then leave one pair of markers, or delete the list with its markers, and run again.",
    ],
  ],
  GITIGNORE_UNUSABLE: [
    "error",
    (why: string) => [
      `.gitignore cannot hold the list of outputs: ${why}.`,
      "Make it a plain UTF-8 file, which is all that git reads, or take `gitignore: true` out of project.xcaf.",
    ],
  ],
  GITIGNORE_CONFLICT_MENDED: [
    "warning",
    () => [
      "xcaf's list of outputs in .gitignore had a merge conflict. An apply writes the list anew from the sources.",
      "After the apply, run `git add .gitignore`.",
    ],
  ],
  GITIGNORE_LINES_MOVED: [
    "warning",
    (lines: string) => [
      `xcaf's list in .gitignore has lines that name no output, so they move out of it: ${lines}`,
      "Delete any that you do not want.",
    ],
  ],
  GITIGNORE_NO_TARGETS: [
    "warning",
    () => [
      "`gitignore: true` lists the outputs of the targets that the sources name, and they name none.",
      "Add `targets:` to project.xcaf.",
    ],
  ],
  UNREAD_IN_SUBFOLDER: [
    "warning",
    (runtime: string, folders: string) => [
      `${runtime} reads ${folders} only at the top of a repository, and this project is in a folder below that.`,
      "Make this project a pack of one at the top, or a repository of its own.",
    ],
  ],
  OUTPUTS_TRACKED: [
    "warning",
    (files: string, command: string) => [
      `git still tracks ${files} that .gitignore lists.`,
      `To stop that and keep the files, run this in the project's folder, and commit: ${command}`,
    ],
  ],
  OWN_FILE_IGNORED: [
    "warning",
    (path: string) => [
      `${path} is not xcaf's, but .gitignore lists it, since a blueprint or another target has an output there.`,
      `Rename it, import it, or commit it with \`git add --force\`.`,
    ],
  ],
  IGNORED_OUTPUT_SKIPPED: [
    "warning",
    (runtime: string, what: string, example: string) => [
      `${runtime} ${what}, such as ${example}.`,
      "To commit such files instead, add a `!` line for them below xcaf's list in .gitignore.",
    ],
  ],
  IGNORED_OUTPUTS_UNWRITTEN: [
    "info",
    (files: string) => [
      `This clone has yet to write ${files} that git ignores. The check goes by xcaf.sum for those.`,
      "`xcaf apply` writes them.",
    ],
  ],
});
