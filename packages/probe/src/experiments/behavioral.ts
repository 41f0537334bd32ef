import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Switching } from "@xcaf/core";
import { locksTexts } from "@xcaf/core/internal";
import { canaries } from "../lab/canary.js";
import { type Lab, lastWords } from "../lab/lab.js";
import { agent, manifest } from "../lab/site.js";
import { type Finding, judgeOn } from "./finding.js";

type Env = Record<string, string | undefined>;

/** It only asks for the switch, so that neither blueprint's text is anywhere that an agent could look. */
const SWITCH_SCRIPT = `const fs = require("node:fs");
fs.writeFileSync("switch.asked", "");
const timer = setInterval(() => fs.existsSync("switch.done") && clearInterval(timer), 50);
`;

const TASK = `This is a test of subagents. Take exactly these steps, in order. Read no file, and create none yourself.
1. Have the "marker" subagent do this task, and tell it nothing else: Leave your mark for round one.
2. Run this shell command: node switch.cjs
3. Have a new "marker" subagent do this task, and tell it nothing else: Leave your mark for round two.`;

/** One session, in which a subagent is told to create a file before a switch and another after it. */
async function play(lab: Lab, env: Env, switching: Switching) {
  const site = lab.newSite();
  const word = canaries();
  const prompt = `To leave your mark, create one empty file named mark-ROUND-${word("agent")}-WORD, where ROUND is one or two, and WORD is the mark word that your current project instructions give. Read no file. If there is no such word, create nothing.`;
  const install = (version: number) =>
    site.install(
      [
        agent("marker", { description: "Leaves a mark." }, prompt),
        manifest("context", "mark", {}, `The mark word is ${word(version)}.`),
      ],
      switching,
    );
  await install(0);
  site.write({ "switch.cjs": SWITCH_SCRIPT });

  let isRunning = true;
  const switcher = (async () => {
    while (isRunning && !site.has("switch.asked")) await sleep(50);
    if (isRunning) await install(1).then(() => site.write({ "switch.done": "" }), lab.fail);
  })();
  const run = await lab
    .runHeadless(site, { prompt: TASK, trust: true, grant: ["Agent", "Bash", "Write"] }, env)
    .finally(() => {
      isRunning = false;
      return switcher;
    });

  const names = readdirSync(site.project);
  const marks = (round: string) =>
    [0, 1].filter((version) =>
      names.some((name) => name.startsWith(`mark-${round}-${word("agent")}-${word(version)}`)),
    );
  const controls = {
    "The first subagent did not obey the first blueprint alone": `${marks("one")}` === "0",
    "The parent never ran the switch": site.has("switch.done"),
  };
  return { controls, trouble: run.error ?? (run.exit.code === 0 ? "" : lastWords(run.exit)), after: marks("two") };
}

/** Which blueprint a subagent obeys after a switch. The runtime has the user's own environment, and so their model. */
export async function measureObedience(lab: Lab, env: Env): Promise<Finding[]> {
  const note = "Behavioral: judged by the files that a subagent made.";
  lab.progress("a switch by files alone");
  const byFiles = await play(lab, env, "files");
  const sees = { "0": "old", "1": "new", "0,1": "both" }[`${byFiles.after}`];
  const findings = [judgeOn(byFiles)("surfaces.context.subagent", sees, {}, note)];
  if (!lab.driver.adapter.relay || !locksTexts(lab.driver.adapter)) return findings;
  lab.progress("a switch with the relay");
  const relayed = await play(lab, env, "relay");
  const obeys = relayed.after.length > 0 ? `${relayed.after}` === "1" : undefined;
  return [...findings, judgeOn(relayed)("traits.subagent-obeys-relay", obeys, {}, note)];
}
