import { describe, expect, test } from "vitest";
import { ALL_TARGETS } from "./support/every-kind.js";
import { runtimesIn } from "./support/facts.js";
import { canariesIn, withRuntime } from "./support/runtimes.js";

/** Imports the files, lists every target, and gives `check` the first request of a session and apply's warnings. */
const afterAddingTargets = (target, files, check) =>
  withRuntime(target, files, async ({ stage, site, succeed }) => {
    await succeed("import -y");
    site.write({ "project.xcaf": site.read("project.xcaf").replace(/^targets:.*/m, `targets: [${ALL_TARGETS}]`) });
    const { stderr } = await succeed("apply -y --verbose");
    const { actor } = await stage.run((parent) => parent.shell("true"));
    const isDoubled = stderr.includes(`TEXT_LOADED_TWICE: ${stage.lab.driver.label}`);
    const canaries = canariesIn(actor.first.text);
    check({ text: actor.first.text, canaries: isDoubled ? [...new Set(canaries)] : canaries });
  });

describe.each(runtimesIn("references"))("%s, in a repository that was written for Claude Code,", (target) => {
  test("is sent the AGENTS.md that CLAUDE.md imports", () =>
    afterAddingTargets(target, { "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "CANARYshared\n" }, ({ canaries }) =>
      expect(canaries).toEqual(["CANARYshared"]),
    ));

  test("is sent each imported file, and an @ that is no import as text", () => {
    const files = {
      ".claude/CLAUDE.md": "CANARYcontext. Ask @alice about @scope/pkg.\n\n@../docs/style.md\n",
      ".claude/rules/api.md": "CANARYrule. Obey @../../docs/api.md, always.\n",
      "docs/style.md": "CANARYstyle\n@deep.md\n",
      "docs/deep.md": "CANARYdeep\n",
      "docs/api.md": "CANARYapi\n",
    };
    return afterAddingTargets(target, files, ({ text, canaries }) => {
      expect(canaries).toEqual(["CANARYapi", "CANARYcontext", "CANARYdeep", "CANARYrule", "CANARYstyle"]);
      expect(text).toMatch(/Ask \\*@alice about \\*@scope\/pkg\./);
    });
  });
});

test("OpenCode is sent an imported AGENTS.md once, and the file that it imports", () =>
  afterAddingTargets(
    "opencode",
    { "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "CANARYshared\n@docs/style.md\n", "docs/style.md": "CANARYstyle\n" },
    ({ text }) => expect(canariesIn(text)).toEqual(["CANARYshared", "CANARYstyle"]),
  ));

test.each(["claude", "copilot"])("%s loads an imported Copilot rule once, and only for its files", (target) => {
  const files = {
    ".github/instructions/all.instructions.md": '---\napplyTo: "**"\n---\nCANARYall\n',
    ".github/instructions/web.instructions.md": '---\napplyTo: "web/**"\n---\nCANARYweb\n',
    "web/a.txt": "-\n",
  };
  return withRuntime(target, files, async ({ stage, site, succeed }) => {
    await succeed("import -y");
    site.write({ "project.xcaf": site.read("project.xcaf").replace("[copilot]", "[copilot, claude]") });
    await succeed("apply -y");
    let afterRead = "";
    const { actor } = await stage.run(async (parent) => {
      afterRead = (await parent.read(site.at("web/a.txt"))).text;
    });
    expect([canariesIn(actor.first.text), canariesIn(afterRead)]).toEqual([["CANARYall"], ["CANARYall", "CANARYweb"]]);
  });
});
