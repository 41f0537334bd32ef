import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../packages/probe/src/lab/site.js";
import { globalSources } from "./support/home.js";
import { canariesIn, head, RUNTIMES, withBody, withRuntime } from "./support/runtimes.js";

const hook = "events: {PreToolUse: [{matcher: Bash, hooks: [{command: sh .xcaf/hooks/mark.sh}]}]}";
const sources = (word) =>
  globalSources(RUNTIMES, {
    "rules/mine.xcaf": withBody("rule", "mine", word),
    "skills/notes/skill.xcaf": withBody("skill", "notes", "Take notes.", "description: About my notes."),
    "hooks/default/hooks.xcaf": head("hooks", "default", `dialect: claude\nartifacts: [mark.sh]\n${hook}`),
    "hooks/default/mark.sh": 'dirname "$0" > "$HOME/hook-ran"\n',
  });

test.each([
  ["claude", "CLAUDE_CONFIG_DIR", {}],
  ["codex", "CODEX_HOME", { ".codex/config.toml": "config.toml" }],
  ["copilot", "COPILOT_HOME", {}],
  ["gemini", "GEMINI_CLI_HOME", { ".gemini/settings.json": ".gemini/settings.json" }],
  ["opencode", "OPENCODE_CONFIG_DIR", {}],
  ["opencode", "XDG_CONFIG_HOME", {}],
])("%s gets a global rule, skill and hook from the folder that %s names", (target, variable, labSettings) =>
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
    expect(actor.first.text).toMatch(/About my notes\.|notes\/SKILL\.md/);
    const mark = join(site.home, "hook-ran");
    expect(existsSync(mark) && readFileSync(mark, "utf8")).toContain(moved);
  }),
);
