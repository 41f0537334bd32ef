// Follows docs/tutorial.md as a reader would.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../../packages/probe/src/lab/site.js";
import { cli, repository } from "./cli.js";

export const TUTORIAL = join(repository, "docs/tutorial.md");

/** A block of commands, or a file's text after a sentence that ends with its path. */
const STEP = /(?<=^```console\n)(?<commands>[\s\S]*?)(?=^```)|`(?<path>[^`\n]+)`:\n\n```\w+\n(?<text>[\s\S]*?)^```/gm;

const IDENTITY = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "xcaf"],
    [`GIT_${role}_EMAIL`, "xcaf@localhost"],
  ]),
);

/** Takes each step in `folder`, up to the heading `until`. Returns the page with the output that its commands gave. */
export function followTutorial(folder, home, until) {
  const env = { ...IDENTITY, PATH: process.env.PATH, HOME: home, NO_COLOR: "1" };
  const run = (command) =>
    execFileSync("sh", ["-c", `xcaf() { "$0" "${cli}" "$@"; }; { ${command}; } 2>&1`, process.execPath], {
      cwd: folder,
      env,
      encoding: "utf8",
    });
  const [page] = readFileSync(TUTORIAL, "utf8").split(until);
  return page.replace(STEP, (step, commands, path, text) => {
    if (commands) return [...commands.matchAll(/^\$ (.*)\n/gm)].map(([line, command]) => line + run(command)).join("");
    writeFiles(folder, { [path]: text });
    return step;
  });
}
