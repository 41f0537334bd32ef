import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../packages/probe/src/lab/site.js";
import { factsOf, runtimesIn } from "./support/facts.js";
import { agent, canariesIn, head, online, withBody, withRuntime } from "./support/runtimes.js";

const collection = {
  "skills/triage/SKILL.md": "---\nname: triage\ndescription: Sorts issues.\n---\nCANARYskillBody\n",
  "rules/go/errors.md": "CANARYchosenRule\n",
  "rules/go/legacy.md": "CANARYexcludedRule\n",
};

/** Commits the files to a repository beside the project, and returns its URL. */
function publish(site, files) {
  const folder = join(site.folder, "shared-skills");
  writeFiles(folder, files);
  for (const line of ["init -q", "add -A", "commit -qm First"]) site.git("-C", folder, ...line.split(" "));
  return pathToFileURL(folder).href;
}

describe.each(runtimesIn("packs"))("%s", (target) => {
  const { hasMarkers, loadsNestedContexts } = factsOf(target);

  test.runIf(hasMarkers)("is sent a git pack's skill, and the rules that a blueprint chooses from it", () => {
    const files = {
      "project.xcaf": head("project", "p", `targets: [${target}]\ndefault-blueprint: base`),
      "xcaf/agents/worker.xcaf": agent("worker"),
      "xcaf/blueprints/base.xcaf": head("blueprint", "base", 'agents: [worker]\nskills: ["pack:shared-skills"]'),
      "xcaf/blueprints/go.xcaf": head("blueprint", "go", 'extends: base\nrules: [go/*, "!go/legacy"]'),
    };
    return withRuntime(target, files, async ({ site, stage, succeed }) => {
      await succeed(["pack", "add", publish(site, collection)]);
      await succeed("apply");
      let child = "";
      const { actor } = await stage.run(async (parent) => {
        const [worker] = await parent.spawnAll([{ agent: "worker", blueprint: "go" }]);
        child = worker.first?.text;
        await parent.skill("triage", site.at(site.fileOf("skill", "triage")));
      });
      expect(actor.first.text).toContain("triage");
      expect(canariesIn(actor.first.text)).toEqual([]);
      expect(actor.requests.at(-1).text).toContain("CANARYskillBody");
      expect(canariesIn(child).filter((each) => each.endsWith("Rule"))).toEqual(["CANARYchosenRule"]);
      const verified = await online({ root: site.project, at: site.at }, `verify --target ${target}`);
      expect(verified.code, verified.stdout + verified.stderr).toBe(0);
    });
  });

  test("is sent the context of a monorepo's package, for work in its folder", () => {
    const packs = "packs: [{source: ./packages/api, at: packages/api}]";
    const files = {
      "project.xcaf": head("project", "p", `targets: [${target}]\n${packs}`),
      "xcaf/context/main.xcaf": withBody("context", "main", "CANARYroot"),
      "packages/api/xcaf/context/main.xcaf": withBody("context", "main", "CANARYpackage"),
      "packages/api/index.js": "-\n",
    };
    return withRuntime(target, files, async ({ site, stage, succeed }) => {
      await succeed("apply");
      const { actor } = await stage.run((parent) => parent.read(site.at("packages/api/index.js")));
      expect(canariesIn(actor.requests.at(-1).text)).toEqual(["CANARYpackage", "CANARYroot"]);
      expect(actor.first.text.includes("CANARYpackage")).toBe(!loadsNestedContexts);
    });
  });
});
