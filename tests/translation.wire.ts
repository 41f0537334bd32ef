import { describe, expect, test } from "vitest";
import { MCP_SERVER } from "../packages/probe/src/experiments/mcp-server.js";
import { factsOf, RUNTIMES, runtimesIn } from "./support/facts.js";
import { canariesIn, head, untilWritten, withRuntime } from "./support/runtimes.js";

/** By label: what a command for Claude Code holds, and what its model is sent after `/go AAA BBB`. */
const PLACEHOLDERS = {
  all: ["$ARGUMENTS", "AAA BBB"],
  first: ["$0", "AAA"],
  second: ["$ARGUMENTS[1]", "BBB"],
  shell: ["!`expr 40 + 2`", "42"],
};
/** Text that one runtime or another would expand. */
const PLAIN = {
  revision: ["git diff @{upstream}", "git diff @{upstream}"],
  braces: ["{{args}} !{echo no}", "{{args}} !{echo no}"],
  prices: ["\\$1 or $100", "$1 or $100"],
  code: ["`!` or `not`", "`!` or `not`"],
  awk: ["awk '{print $7}'", "awk '{print $7}'"],
};

const command = (body) => `---\ndescription: Goes.\nallowed-tools: Bash\n---\n${body}\n`;

/** Applies for these targets, and returns the warnings. */
async function moveTo(targets, { site, succeed }) {
  site.write({ "project.xcaf": head("project", "p", `targets: [${targets}]`) });
  return (await succeed("apply -y --verbose")).stderr;
}

/** The scripted setup turns them off in Claude Code's user settings. */
function allowShellPlaceholders(stage) {
  const { scripted } = stage;
  function prepare(request) {
    const prepared = scripted.prepare(request);
    return { ...prepared, files: { ...prepared.files, ".claude/settings.json": "{}" } };
  }
  Object.assign(stage, { scripted: { ...scripted, prepare } });
}

function typeCommand(stage, target, command) {
  const { commandPrefix, expandsCommandsHeadless } = factsOf(target);
  const said = `${commandPrefix}${command}`;
  return expandsCommandsHeadless ? stage.run(() => {}, { said }) : stage.converse((turn) => turn(undefined, said));
}

describe.each(runtimesIn("translation"))("%s", (target) => {
  const { lacksPlaceholders, expandsBareVariables } = factsOf(target);

  test("fills in each placeholder or a warning says otherwise, and sends plain text as it is", () => {
    const lines = Object.entries({ ...PLACEHOLDERS, ...PLAIN });
    const body = `${lines.map(([label, [text]]) => `[${label}= ${text} ]`).join("\n")}\nSee @notes.md now.`;
    const files = { ".claude/commands/go.md": command(body), "notes.md": "CANARYfile\n" };
    return withRuntime(target, files, async (runtime) => {
      const { stage } = runtime;
      await runtime.succeed("import -y");
      const said = await moveTo(target, runtime);
      allowShellPlaceholders(stage);
      await typeCommand(stage, target, "go AAA BBB");

      const { text } = stage.model.sent.at(-1);
      const sent = (label) => new RegExp(`\\[${label}= ([^]*?) \\]`).exec(text)?.[1];
      const isFilled = ([label, [, expected]]) => sent(label).startsWith(expected);
      const unfilled = Object.entries(PLACEHOLDERS).flatMap((entry) => (isFilled(entry) ? [] : entry[0]));
      expect([...unfilled, ...(canariesIn(text).length > 0 ? [] : ["file"])]).toEqual(lacksPlaceholders);
      expect(said.includes("PLACEHOLDER_UNSUPPORTED")).toBe(lacksPlaceholders.length > 0);
      expect(Object.keys(PLAIN).map(sent)).toEqual(Object.values(PLAIN).map(([, expected]) => expected));
    });
  });

  test("fills in a named argument, or a warning says otherwise", () => {
    const files = { ".claude/commands/go.md": "---\ndescription: Goes.\narguments: [issue]\n---\n[named= $issue ]\n" };
    return withRuntime(target, files, async (runtime) => {
      const { stage } = runtime;
      await runtime.succeed("import -y");
      const said = await moveTo([...new Set(["claude", target])], runtime);
      await typeCommand(stage, target, "go AAA");
      const isWarned = said.includes("ARGUMENTS_NOT_CARRIED");
      expect(stage.model.sent.at(-1).text).toContain(isWarned ? "[named= $issue ]" : "[named= AAA ]");
      expect(isWarned).toBe(target !== "claude");
    });
  });

  test("starts a server with an odd name, a default, a folder variable and plain dollar signs", () => {
    const plain = ["a$SET", "{env:SET}"];
    const server = {
      command: "${XCAF_NODE:-node}",
      args: ["server.cjs", "${LEVEL:-info}", ...plain],
      env: { P: plain[0] },
    };
    const record = "JSON.stringify([...process.argv.slice(2), process.env.P])";
    const files = {
      ".mcp.json": JSON.stringify({ mcpServers: { "Team Db": server } }),
      "server.cjs": `require("node:fs").writeFileSync(__dirname + "/got", ${record});${MCP_SERVER}`,
    };
    return withRuntime(target, files, async (runtime) => {
      const { stage, site, succeed } = runtime;
      await succeed("import -y");
      const source = "xcaf/mcp/Team Db/mcp.xcaf";
      site.write({ [source]: site.read(source).replace("server.cjs", '"${workspaceFolder}/server.cjs"') });
      const said = await moveTo(target, runtime);
      site.env.SET = "!";
      await stage.run(async (parent) => {
        await parent.shell("true");
        await untilWritten(site, "got");
      });
      const dollar = expandsBareVariables ? "a!" : plain[0];
      expect(JSON.parse(site.read("got"))).toEqual(["info", dollar, plain[1], dollar]);
      expect(said.includes("$NAME for a variable")).toBe(expandsBareVariables);
    });
  });
});

test.each([
  ["codex", ".codex/config.toml", 'project_doc_fallback_filenames = ["TEAM.md"]'],
  ["gemini", ".gemini/settings.json", '{"context": {"fileName": "TEAM.md"}}'],
  ["opencode", "opencode.json", '{"instructions": ["TEAM.md"]}'],
])("%s is sent a context that its settings name once, with the other targets added", (target, path, settings) =>
  withRuntime(target, { [path]: settings, "TEAM.md": "CANARYteam\n" }, async ({ stage, site, succeed }) => {
    await succeed("import -y");
    await moveTo(RUNTIMES, { site, succeed });
    const { actor } = await stage.run(() => {});
    expect(canariesIn(actor.first.text)).toEqual(["CANARYteam"]);
  }),
);
