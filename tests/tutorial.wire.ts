import { expect, test } from "vitest";
import { withRuntime } from "./support/runtimes.js";
import { followTutorial } from "./support/tutorial.js";

test("on Claude Code, the tutorial's two workers each get their own stage, and runs lists them", () =>
  withRuntime("claude", {}, async ({ stage, site, succeed }) => {
    followTutorial(site.project, site.home, "## 6.");
    let workers = [];
    const { actor } = await stage.run(async (parent) => {
      workers = await parent.spawnAll(["build", "review"].map((blueprint) => ({ agent: "worker", blueprint })));
    });
    const textsIn = ({ last }) => last.text.match(/Prices are in cents|You are (build|review)ing\./g).sort();
    expect([...workers, actor].map(textsIn)).toEqual([
      ["Prices are in cents", "You are building."],
      ["Prices are in cents", "You are reviewing."],
      ["Prices are in cents"],
    ]);
    expect(site.git("status", "--porcelain")).toBe("");
    const { stdout } = await succeed("runs");
    for (const blueprint of ["build", "review"]) expect(stdout).toMatch(new RegExp(`worker.*${blueprint}`));
  }));
