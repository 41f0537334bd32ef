import { expect, test } from "vitest";
import { everyKind } from "./support/every-kind.js";
import { factsOf, listingOf, runtimesIn } from "./support/facts.js";
import { canariesIn, head, withRuntime } from "./support/runtimes.js";

test.each(runtimesIn("gitignore"))("%s loads the outputs that git ignores, or the apply warns", (target) => {
  const { "xcaf/config.xcaf": _, ...resources } = everyKind();
  const { hasSubagents } = factsOf(target);
  const files = {
    ...resources,
    "project.xcaf": head("project", "p", `targets: [${target}]\ngitignore: true`),
    "xcaf/skills/deploy/scripts/run.sh": "echo CANARYscript\n",
    "web/a.txt": "-\n",
    "src/a.go": "-\n",
  };
  return withRuntime(target, files, async ({ stage, site, succeed }) => {
    const { stderr } = await succeed("apply");
    const script = site.outputs.find(({ path }) => path.endsWith("run.sh")).path;
    expect(site.git("status", "--porcelain", "--untracked-files=all")).not.toMatch(
      /^\?\? (?!xcaf|notes|.*agent-memory).*\.(md|sh)$/m,
    );
    const seen = {};
    const { actor } = await stage.run(async (parent) => {
      if (hasSubagents) seen.child = (await parent.spawn("worker")).first?.text;
      for (const path of ["web/a.txt", "src/a.go", script]) seen.last = (await parent.read(site.at(path))).text;
    });
    expect(actor.first.text).toMatch(listingOf("deploy", "Ships it"));
    if (hasSubagents) expect(seen.child).toContain("CANARYworker");
    const refusesScript = stderr.includes("refuses the skill's other files");
    expect(/is ignored by/.test(seen.last)).toBe(refusesScript);
    const texts = ["CANARYcontext", "CANARYnested", "CANARYrule", "CANARYscoped"];
    expect(canariesIn(seen.last)).toEqual(refusesScript ? texts : [...texts, "CANARYscript"]);
  });
});
