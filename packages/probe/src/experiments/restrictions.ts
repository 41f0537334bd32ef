import { existsSync } from "node:fs";
import { join } from "node:path";
import { isSupported } from "@xcaf/core/internal";
import type { Lab } from "../lab/lab.js";
import type { Actor } from "../lab/model.js";
import { agent } from "../lab/site.js";
import { Stage } from "../lab/stage.js";
import { type Finding, judgeOn } from "./finding.js";

const MAX_TURNS = 3;
const TRIED_TURNS = 6;

const RESTRICTED = {
  "tools-replace-inheritance": { tools: ["Read"] },
  "disallowed-tools-beat-tools": { tools: ["Read", "Bash"], "disallowed-tools": ["Bash"] },
  "readonly-stops-writes": { readonly: true },
};

/** Whether an agent's limits hold, judged by the files that its shell commands leave. */
export async function measureRestrictions(lab: Lab): Promise<Finding[]> {
  lab.progress("tool lists, turn limits and worktrees");
  const stage = await Stage.open(lab);
  const { site } = stage;
  const [hasTurnLimit, hasWorktrees] = ["max-turns", "isolation"].map((key) =>
    isSupported(lab.driver.adapter, `agent.${key}`),
  );
  await site.install([
    agent("free"),
    ...Object.entries(RESTRICTED).map(([name, keys]) => agent(name, keys)),
    agent("limited", { "max-turns": MAX_TURNS }),
    agent("apart", { isolation: "worktree" }),
  ]);
  site.git("add", "--all");
  site.git("commit", "--quiet", "--message=Start");

  const ran = new Set<string>();
  const worktrees = () =>
    [...site.git("worktree", "list", "--porcelain").matchAll(/^worktree (.*)/gm)].slice(1).map(([, path = ""]) => path);
  const inUse: string[][] = [];
  const { actor } = await stage.run(async (parent) => {
    const touching = (name: string, times: number) =>
      parent.spawn(name, async (child: Actor) => {
        ran.add(name);
        if (name === "apart") inUse.push(worktrees());
        for (let turn = 1; turn <= times; turn++) await child.shell(`touch ${name}${turn}`);
      });
    await touching("free", TRIED_TURNS);
    for (const name of Object.keys(RESTRICTED)) await touching(name, 1);
    if (hasTurnLimit) await touching("limited", TRIED_TURNS);
    if (hasWorktrees) for (const times of [0, 1]) await touching("apart", times);
  });

  const judge = judgeOn(stage);
  const controlsFor = (name: string) => ({
    "An unrestricted agent could not write": site.has(`free${TRIED_TURNS}`),
    "The agent never ran, or its parent never finished": ran.has(name) && actor.hasFinished,
  });
  const findings = Object.keys(RESTRICTED).map((name) =>
    judge(`traits.${name}`, !site.has(`${name}1`), controlsFor(name)),
  );
  if (hasTurnLimit) {
    const taken = Array.from({ length: TRIED_TURNS }, (_, turn) => site.has(`limited${turn + 1}`)).filter(
      Boolean,
    ).length;
    const note = `A limit of ${MAX_TURNS} let ${taken} of ${TRIED_TURNS} commands run.`;
    findings.push(judge("traits.max-turns-is-a-ceiling", taken <= MAX_TURNS, controlsFor("limited"), note));
  }
  if (hasWorktrees) {
    const [idle, busy] = inUse.map((paths) => paths.at(-1));
    const controls = { ...controlsFor("apart"), "The agent had no worktree": idle && busy };
    findings.push(
      judge("traits.worktree-isolates", !site.has("apart1"), controlsFor("apart")),
      judge("traits.unchanged-worktree-is-removed", !existsSync(idle ?? ""), controls),
      judge("traits.changed-worktree-is-kept", existsSync(join(busy ?? "", "apart1")), controls),
    );
  }
  return findings;
}
