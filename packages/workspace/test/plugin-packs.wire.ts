import { existsSync, realpathSync } from "node:fs";
import { expect, test } from "vitest";
import { TRACING_SERVER } from "../../../tests/support/attempts.js";
import { factsOf, runtimesIn, withArgs } from "../../../tests/support/facts.js";
import { packFiles, runs } from "../../../tests/support/pack-forms.js";
import { head, untilWritten, withRuntime } from "../../../tests/support/runtimes.js";
import { digestOf } from "../src/packs/files.js";

/** Once a runtime has connected and asks for its tools, it leaves a file with the folder that it was started in. */
const SERVER = TRACING_SERVER.replace("tools/call", "tools/list").replace(
  '"/called", ""',
  '"/started-" + process.argv[2], process.cwd()',
);

const plugin = {
  ".claude-plugin/plugin.json": JSON.stringify({ name: "kit" }),
  "hooks/hooks.json": JSON.stringify({ hooks: { PreToolUse: runs("sh ${CLAUDE_PLUGIN_ROOT}/scripts/guard.sh") } }),
  "scripts/guard.sh": 'if grep -q forbidden; then cat "$CLAUDE_PLUGIN_ROOT/reason.txt" >&2; exit 2; fi\n',
  "reason.txt": "CANARYreason\n",
  "server.cjs": SERVER,
  ".mcp.json": JSON.stringify({
    plain: { command: "node", args: ["${CLAUDE_PLUGIN_ROOT}/server.cjs", "plain"] },
    moved: { command: "node", args: ["server.cjs", "moved"], cwd: "${CLAUDE_PLUGIN_ROOT}" },
  }),
};

test.each(runtimesIn("plugin-packs"))(
  "%s runs the hook and the servers of a Claude Code plugin that is a pack",
  (target) => {
    const packs = `packs: [{source: ./vendor/kit, allow: "${digestOf(packFiles(plugin))}"}]`;
    const files = {
      "project.xcaf": head("project", "p", `targets: [${target}]\n${packs}`),
      ...Object.fromEntries(Object.entries(plugin).map(([path, text]) => [`vendor/kit/${path}`, text])),
    };
    return withRuntime(target, files, async ({ site, stage, succeed }) => {
      await succeed("apply --yes");
      const marks = ["plain", "moved"].map((name) => `.xcaf-packs/kit/started-${name}`);
      const amend = withArgs(factsOf(target).toolArgs);
      await stage.run(
        async (actor) => {
          for (const command of ["touch free", "touch forbidden"]) await actor.shell(command);
          await untilWritten(site, ...marks);
        },
        { amend },
      );
      expect(["free", "forbidden"].filter((name) => existsSync(site.at(name)))).toEqual(["free"]);
      expect(stage.model.sent.map(({ text }) => text).join()).toContain("CANARYreason");
      expect(marks.map(site.read)).toEqual(
        [site.project, site.at(".xcaf-packs/kit")].map((path) => realpathSync(path)),
      );
    });
  },
);
