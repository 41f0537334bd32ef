import { join } from "node:path";
import { isSupported } from "@xcaf/core/internal";
import { canaries } from "../lab/canary.js";
import type { Lab } from "../lab/lab.js";
import type { Actor } from "../lab/model.js";
import { agent, listedAs, manifest, writeFiles } from "../lab/site.js";
import { Stage } from "../lab/stage.js";
import { type Finding, judgeOn } from "./finding.js";
import { MCP_SERVER } from "./mcp-server.js";

/** The ways to write `skills:` in an agent's header. */
const LIST_FORMS = {
  scalar: " preloaded",
  "comma-string": " other, preloaded",
  "flow-list": " [other, preloaded]",
  "block-list": "\n  - other\n  - preloaded",
};

/** What a new subagent starts with, of all that its parent has. */
export async function measureCrossing(lab: Lab): Promise<Finding[]> {
  lab.progress("what crosses to a subagent");
  const stage = await Stage.open(lab);
  const { site, scripted } = stage;
  const { adapter, headless } = lab.driver;
  const word = canaries();
  const described = { description: "For one task." };
  const preloads = adapter.supports["agent.skills"] === "native";
  const forms = preloads ? Object.entries(LIST_FORMS) : [];
  const memoryFile = scripted.memoryFile?.(site.project);
  writeFiles(site.folder, { "server.cjs": MCP_SERVER });
  if (memoryFile) writeFiles(site.home, { [memoryFile]: word("auto-memory") });
  await site.install([
    manifest("context", "root", {}, word("root-instructions")),
    manifest("rule", "always", {}, word("always-on-rules")),
    listedAs("skill", "listed", word("skill-listing"), adapter.id),
    manifest("skill", "opened", described, word("skills-the-parent-loaded")),
    manifest("skill", "preloaded", described, word("preloaded-skills")),
    manifest("skill", "other", described, "Another skill."),
    manifest("mcp", word("mcp-servers"), { command: process.execPath, args: [join(site.folder, "server.cjs")] }),
    agent("worker", {}, word("prompt")),
    { "xcaf/agents/worker/memory/note.md": word("agent-memory") },
    ...["skilled", ...forms.map(([form]) => form)].map((name) =>
      agent(name, { skills: ["preloaded"] }, word("prompt")),
    ),
  ]);
  for (const [form, list] of forms) {
    const path = site.fileOf("agent", form);
    site.write({ [path]: site.read(path).replace(/^skills:.*/m, `skills:${list}`) });
  }

  const builtIns = scripted.builtInAgents ?? [];
  const children = new Map<string, Actor>();
  const { actor: parent } = await stage.run(
    async (actor) => {
      const load = (name: string) =>
        site.fileOf("skill", name) && actor.skill(name, site.at(site.fileOf("skill", name)));
      await load("opened");
      for (const name of ["skilled", ...forms.map(([form]) => form), ...builtIns, "worker"]) {
        children.set(name, await actor.spawn(name));
      }
      if (scripted.forks) children.set("fork", await actor.spawn(undefined));
      await load("preloaded");
    },
    { said: word("history") },
  );

  const judge = judgeOn(stage);
  const holds = (name: string, about: string) => children.get(name)?.first?.text.includes(word(about));
  const controlsFor = (name: string, about: string) => ({
    "The parent was never sent the text": parent.requests.some(({ text }) => text.includes(word(about))),
    "The subagent never ran": children.get(name)?.first,
  });
  const crosses = (about: string, name = "worker", id = about) =>
    judge(`crosses.${id}`, holds(name, about), controlsFor(name, about));
  const preloaded = (name: string, id: string) =>
    judge(
      `crosses.${id}`,
      holds(name, "preloaded-skills") ?? false,
      {
        ...controlsFor("skilled", "preloaded-skills"),
        "An agent that names no skill was sent one": !holds("worker", "preloaded-skills"),
      },
      children.get(name)?.first ? undefined : "The agent itself is not loaded.",
    );
  const startOf = (name: string, id: string) =>
    judge(
      `subagents.${id}`,
      holds(name, "history") ? "parent" : holds(name, "root-instructions") ? "session" : "nothing",
      {
        ...controlsFor(name, "root-instructions"),
      },
    );
  const findings = [
    startOf("worker", "custom"),
    ...[...builtIns, ...(scripted.forks ? ["fork"] : [])].map((name) => startOf(name, `builtIn.${name}`)),
    ...[
      "history",
      "root-instructions",
      "always-on-rules",
      "skill-listing",
      "skills-the-parent-loaded",
      "mcp-servers",
    ].map((about) => crosses(about)),
    ...(memoryFile ? [crosses("auto-memory")] : []),
    preloaded("skilled", "preloaded-skills"),
    ...forms.map(([form]) => preloaded(form, `preloaded-skills-as-${form}`)),
  ];
  if (isSupported(adapter, "memory")) {
    const controls = {
      "The agent was not sent its prompt": holds("worker", "prompt"),
      "Another agent was sent it too": !holds("skilled", "agent-memory"),
    };
    findings.push(judge("crosses.agent-memory", holds("worker", "agent-memory"), controls));
  }
  if (preloads && headless.can.agent) {
    const text = (await stage.run(() => {}, { agent: "skilled" })).actor.first?.text;
    findings.push(
      judge("traits.main-agent-drops-skills", !text?.includes(word("preloaded-skills")), {
        "The session was not sent the agent's prompt": text?.includes(word("prompt")),
        "The agent was not sent its skills as a subagent either": holds("skilled", "preloaded-skills"),
      }),
    );
  }
  return findings;
}
