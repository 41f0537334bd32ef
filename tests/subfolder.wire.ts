// Holds the table in docs/runtimes.md of what a session lacks if it does not start at the project's root.
import { expect, test } from "vitest";
import { factsOf, listingOf, runtimesIn } from "./support/facts.js";
import { agent, head, withBody, withRuntime } from "./support/runtimes.js";

const filesFor = (target) => ({
  "project.xcaf": head("project", "p", `targets: [${target}]`),
  "xcaf/context/main.xcaf": withBody("context", "main", "CANARYcontext"),
  "xcaf/rules/style.xcaf": withBody("rule", "style", "CANARYrule"),
  "xcaf/skills/guide/skill.xcaf": withBody("skill", "guide", "Read on.", "description: About guides."),
  "xcaf/agents/worker.xcaf": agent("worker"),
  // One rule that holds shows that the rules were loaded. It takes two, since Copilot cannot deny a command, nor Codex a read.
  "xcaf/settings.xcaf": head("settings", "default", 'permissions: {deny: ["Bash(touch:*)", "Read(secret.txt)"]}'),
  "sub/secret.txt": "CANARYsecret\n",
  "sub/open.txt": "CANARYopen\n",
});

test.each(runtimesIn("subfolder"))("%s, started in a subfolder, lacks only what the docs say", (target) =>
  withRuntime(target, filesFor(target), async ({ stage, site, succeed }) => {
    const { hasSubagents, lacksInSubfolder } = factsOf(target);
    await succeed("apply");
    async function script(actor) {
      for (const name of ["secret.txt", "open.txt"]) await actor.read(site.at(`sub/${name}`));
      for (const command of ["touch denied", "mkdir free"]) await actor.shell(command);
    }
    const { first, last } = (await stage.run(script, { folder: site.at("sub") })).actor;
    expect([last.text.includes("CANARYopen"), site.has("sub/free")], "calls that no rule denies").toEqual([true, true]);

    const lacks = {
      texts: !first.text.includes("CANARYcontext") || !first.text.includes("CANARYrule"),
      skills: !listingOf("guide", "About guides").test(first.text),
      agents: hasSubagents && !first.text.includes("About worker."),
      denials: site.has("sub/denied") && last.text.includes("CANARYsecret"),
    };
    expect(Object.keys(lacks).filter((part) => lacks[part])).toEqual(lacksInSubfolder);
  }),
);
