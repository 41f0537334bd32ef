import { catalogue } from "./diagnostic.js";

/** What can go wrong with the sources in `xcaf.local/`. */
export const personalProblems = catalogue({
  PERSONAL_NOT_ALLOWED: [
    "error",
    (what: string, remedy: string) => [`${what} cannot be personal: it would change the team's files.`, remedy],
  ],
  PERSONAL_NOT_DELIVERED: [
    "warning",
    (runtime: string, what: string, why: string, needsRelay?: boolean) => [
      `${runtime} does not get your ${what}: ${why}.`,
      needsRelay
        ? "Have the team set `switching: relay` in project.xcaf, or put it in your global sources (`xcaf apply --global`)."
        : "Put it in your global sources (`xcaf apply --global`), or leave this runtime out with `except`.",
    ],
  ],
  PERSONAL_NAME_TAKEN: [
    "warning",
    (runtime: string, what: string, path: string) => [
      `${runtime} keeps the team's ${what}, and does not get yours: it reads the team's from ${path}.`,
      "Give yours another name to have both.",
    ],
  ],
  PERSONAL_CANNOT_REMOVE: [
    "warning",
    (runtime: string, blueprint: string, what: string[]) => [
      `Your blueprint "${blueprint}" lacks these, but ${runtime} still loads them from the team's files: ${what.join(", ")}.`,
      `\`xcaf use ${blueprint}\` withdraws texts from one session, and \`xcaf start\` also hides what else it can.`,
    ],
  ],
  PERSONAL_NO_RELAY: [
    "warning",
    (runtime: string, why: string) => [
      `A marker, \`use\` and \`start\` cannot give ${runtime} your blueprints, since the relay cannot be installed: ${why}.`,
      "Use `xcaf apply --blueprint`, or have the team set `switching: relay` in project.xcaf.",
    ],
  ],
  PERSONAL_HOLDS_COPY: [
    "warning",
    (runtime: string, path: string, hidden: string) => [
      `${runtime} reads your ${path} in place of the team's ${hidden}, so it holds a copy of the team's text.`,
      "Run `xcaf apply` after each pull, or have a git hook do so. `xcaf status` says when the copy is stale.",
    ],
  ],
  PERSONAL_COPY_STALE: [
    "warning",
    (runtime: string, path: string, hidden: string) => [
      `Your ${path} is stale, and ${runtime} reads it in place of ${hidden}, so it may lack the team's newest text.`,
      "Run `xcaf apply`.",
    ],
  ],
  PERSONAL_LEFT_BEHIND: [
    "warning",
    (path: string) => [
      `${path} was a personal output, and holds text that no source accounts for. It stays, and git still ignores it.`,
      "Delete it, or take its line out of .git/info/exclude to make it a file like any other.",
    ],
  ],
  PERSONAL_IN_OTHER_WORKTREE: [
    "warning",
    (path: string) => [
      `${path} is the team's, but git ignores it: in another worktree of this clone it is a personal output.`,
      `Add it with \`git add -f ${path}\`.`,
    ],
  ],
  PERSONAL_TRACKED: [
    "warning",
    (paths: string[]) => [
      `git tracks these personal files, so your teammates get them too: ${paths.join(", ")}.`,
      "Run `git rm -r --cached xcaf.local`, and commit. The files stay on disk.",
    ],
  ],
  PERSONAL_WITHOUT_GIT: [
    "info",
    (paths: string[]) => [
      `This is no git repository, so nothing marks these files as personal: ${paths.join(", ")}.`,
      "After `git init`, run `xcaf apply` before you add any file.",
    ],
  ],
  PERSONAL_EJECTED: [
    "warning",
    (paths: string[]) => [
      `Your personal outputs go, since nothing would keep them out of git: ${paths.join(", ")}.`,
      "Their sources stay in xcaf.local/. Copy what you want to keep into your runtime's own personal files.",
    ],
  ],
});
