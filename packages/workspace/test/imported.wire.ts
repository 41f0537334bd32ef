import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { onDisk, online } from "../../../tests/support/runtimes.js";

const archive = process.env.XCAF_REAL_CORPUS;
const REPOSITORY = "diet103+claude-code-infrastructure-showcase";

// `verify` runs none of the repository's hooks or servers.
test.skipIf(!archive).each(["codex", "opencode"])(
  "a repository written for Claude Code, once imported, loads in %s",
  async (target) => {
    const unpacked = onDisk({});
    execFileSync("tar", ["-xzf", archive, "-C", unpacked.root]);
    const project = { ...unpacked, root: unpacked.at(REPOSITORY) };
    for (const line of ["import", "apply --target codex,opencode"]) expect((await online(project, line)).code).toBe(0);
    const { code, stdout } = await online(project, `verify --json --target ${target}`);
    const checked = JSON.parse(stdout).resources.filter(({ kind }) => kind === "agent" || kind === "skill");
    expect([code, checked.length, checked.filter(({ status }) => status !== "once")]).toEqual([0, 15, []]);
  },
);
