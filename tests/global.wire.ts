import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../packages/probe/src/lab/site.js";
import { factsOf, listingOf, RUNTIMES, runtimesIn } from "./support/facts.js";
import { globalSources } from "./support/home.js";
import { canariesIn, head, withBody, withRuntime } from "./support/runtimes.js";

const hook = "events: {PreToolUse: [{matcher: Bash, hooks: [{command: sh .xcaf/hooks/mark.sh}]}]}";
const sources = (word) =>
  globalSources(RUNTIMES, {
    "rules/mine.xcaf": withBody("rule", "mine", word),
    "skills/notes/skill.xcaf": withBody("skill", "notes", "Take notes.", "description: About my notes."),
    "hooks/default/hooks.xcaf": head("hooks", "default", `dialect: claude\nartifacts: [mark.sh]\n${hook}`),
    "hooks/default/mark.sh": 'dirname "$0" > "$HOME/hook-ran"\n',
  });

const MOVES = runtimesIn("global").flatMap((target) =>
  Object.entries(factsOf(target).homeVariables).map(([variable, labSettings]) => [target, variable, labSettings]),
);

test.each(MOVES)(
  "%s gets a global rule, skill and hook from the folder that %s names",
  (target, variable, labSettings) =>
    withRuntime(target, {}, async ({ stage, site, succeed }) => {
      const moved = join(dirname(site.home), "moved config");
      // The settings that lead the runtime to the scripted model have to move as well.
      stage.prepare();
      for (const [usual, path] of Object.entries(labSettings))
        writeFiles(moved, { [path]: readFileSync(join(site.home, usual), "utf8") });
      writeFiles(site.home, sources("CANARYusual"));
      await succeed("apply --global --yes");

      site.env[variable] = moved;
      writeFiles(site.home, sources("CANARYmoved"));
      await succeed("apply --global --yes");
      const { actor } = await stage.run((parent) => parent.shell("true"));
      expect(canariesIn(actor.first?.text), stage.trouble).toEqual(["CANARYmoved"]);
      expect(actor.first.text).toMatch(listingOf("notes", "About my notes"));
      const mark = join(site.home, "hook-ran");
      expect(existsSync(mark) && readFileSync(mark, "utf8")).toContain(moved);
    }),
);
