import { setTimeout as sleep } from "node:timers/promises";
import type { Launch } from "@xcaf/core";
import { hasScopes } from "@xcaf/core/internal";
import { markerSourcesOf } from "@xcaf/relay/internal";
import { openWorkspace, useFrom, withOverlay } from "@xcaf/workspace/internal";
import { canaries } from "../lab/canary.js";
import type { Lab } from "../lab/lab.js";
import type { Actor } from "../lab/model.js";
import { agent, manifest } from "../lab/site.js";
import { Stage } from "../lab/stage.js";
import { type Finding, judgeOn } from "./finding.js";

const STAGES = ["marked", "used", "started"];

/** Stands in for `xcaf use`, which need not be on PATH: it shows its process to the probe, and waits for it to act. */
const SHELL_SCRIPT = `const fs = require("node:fs");
fs.writeFileSync("shell.tmp", JSON.stringify({ pid: process.pid, env: process.env }));
fs.renameSync("shell.tmp", "shell.json");
const timer = setInterval(() => fs.existsSync("shell.done") && clearInterval(timer), 50);
`;

/** Runs `use` as from the agent's shell. Undefined if the command never ran. */
async function useInShell({ site }: Stage, parent: Actor, blueprint: string): Promise<boolean | undefined> {
  site.write({ "shell.cjs": SHELL_SCRIPT });
  let hasEnded = false;
  const command = parent.shell("node shell.cjs").then(() => {
    hasEnded = true;
  });
  // Unreferenced, so that a runtime which dies here does not keep the probe alive.
  while (!hasEnded && !site.has("shell.json")) await sleep(50, null, { ref: false });
  if (!site.has("shell.json")) return undefined;
  const { pid, env } = JSON.parse(site.read("shell.json"));
  const { ok, session } = await useFrom({ ...site.options, env, blueprint }, pid);
  site.write({ "shell.done": "" });
  await command;
  return ok && session !== undefined;
}

async function underBlueprint({ site, lab }: Stage, launch: Launch, blueprint: string): Promise<Launch> {
  const workspace = await openWorkspace(site.options);
  return withOverlay(launch, workspace, { target: lab.driver.adapter.id, blueprint }, site.options);
}

/** Whether a blueprint can be given to one spawn, to one running session, and to one session from its start. */
export async function measureScopes(lab: Lab): Promise<Finding[]> {
  const { adapter, overlay } = lab.driver;
  if (!hasScopes(adapter)) return [];
  lab.progress("a blueprint for one spawn, and for one session");
  const stage = await Stage.open(lab);
  const word = canaries();
  const sources = ["base", ...STAGES].flatMap((name) => [
    manifest("context", name, {}, word(name)),
    manifest("blueprint", name, {
      contexts: [name],
      ...(name === "base" ? { agents: ["worker"] } : { extends: "base" }),
      ...(name === "started" && { agents: ["extra"] }),
    }),
  ]);
  await stage.site.installInPlace([...sources, agent("worker"), agent("extra")], { "default-blueprint": "base" });

  const sent: Record<string, string | undefined> = {};
  // With no subagents, the main agent's next request stands for the worker's first.
  const spawning = (label: string) => async (parent: Actor) => {
    sent[label] = lab.hasSubagents ? (await parent.spawn("worker")).first?.text : (await parent.shell("echo")).text;
    sent[`${label} parent`] = parent.last.text;
  };
  const takesMarkers = markerSourcesOf(adapter.relay).length > 0;
  const knowsShell = adapter.relay?.shell?.sessionVariable ?? adapter.relay?.shell?.byProcess;
  let wasUsed: boolean | undefined;
  await stage.run(async (parent) => {
    const [marked, plain] = lab.hasSubagents
      ? await parent.spawnAll([{ agent: "worker", blueprint: "marked" }, { agent: "worker" }])
      : [undefined, parent];
    Object.assign(sent, { marked: marked?.first?.text, plain: plain?.first?.text, parent: parent.last.text });
    if (knowsShell) wasUsed = await useInShell(stage, parent, "used");
    await spawning("used")(parent);
  });
  let extra: Actor | undefined;
  const started = async (parent: Actor) => {
    await spawning("started")(parent);
    if (lab.hasSubagents) extra = await parent.spawn("extra");
  };
  if (overlay) await stage.run(started, { amend: (launch) => underBlueprint(stage, launch, "started") });
  let extraElsewhere: Actor | undefined;
  await stage.run(async (parent) => {
    await spawning("other")(parent);
    if (lab.hasSubagents) extraElsewhere = await parent.spawn("extra");
  });

  const holdsOnly = (label: string, stageName?: string) =>
    STAGES.every((name) => (sent[label] ?? "").split(word(name)).length - 1 === Number(name === stageName));
  const worker = lab.hasSubagents ? "subagent" : "agent";
  const controlsFor = (label: string) => ({
    [`The ${worker} never ran`]: sent[label] !== undefined,
    [`An unmarked ${worker} was not sent the baseline's text`]: sent.plain?.includes(word("base")),
    [`A later session's ${worker} never ran`]: sent.other !== undefined,
  });
  const judge = judgeOn(stage);
  const reaches = (label: string) =>
    holdsOnly(label, label) && holdsOnly(`${label} parent`, label) && holdsOnly("other");
  const spawn = holdsOnly("marked", "marked") && holdsOnly("plain") && holdsOnly("parent");
  const ofAgent = {
    ...controlsFor("started"),
    "A plain session had the blueprint's agent too": !extraElsewhere?.first,
  };
  return [
    ...(takesMarkers ? [judge("scopes.spawn", spawn, controlsFor("marked"))] : []),
    ...(knowsShell
      ? [
          judge("scopes.session", wasUsed && reaches("used"), {
            ...controlsFor("used"),
            "The shell command never ran": wasUsed !== undefined,
          }),
        ]
      : []),
    ...(overlay ? [judge("scopes.start", reaches("started"), controlsFor("started"))] : []),
    ...(overlay && lab.hasSubagents
      ? [judge("scopes.start-adds-agents", Boolean(extra?.first), ofAgent, "With nothing set up in the home folder.")]
      : []),
  ];
}
