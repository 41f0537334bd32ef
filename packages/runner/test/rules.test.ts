// `hasNoRules`: the runner in the place of a runtime's permission rules.
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { head, onDisk } from "../../../tests/support/cli.js";
import { builtIns } from "./helpers.js";

const calls = {
  WebFetch: { name: "WebFetch" },
  Agent: { name: ["Agent", "Task"] },
  Skill: { name: "Skill" },
};

async function applied(permissions, more = {}) {
  const project = onDisk({
    "project.xcaf": head("project", "p", "targets: [pi]"),
    "xcaf/settings.xcaf": head("settings", "default", `permissions: ${JSON.stringify(permissions)}`),
  });
  const { diagnostics } = await project.switchTo(undefined, { builtIns });
  const data = project.json(".pi/xcaf-runner/hooks.json");
  const tools = { ...data.protocol.tools, ...calls };
  project.write({
    ".pi/xcaf-runner/hooks.json": JSON.stringify({ ...data, ...more, protocol: { ...data.protocol, tools } }),
  });
  const { answer } = createRequire(project.at("x"))("./.pi/xcaf-runner/run.cjs");
  const decide = async (tool_name, tool_input = {}) =>
    Object.keys(await answer("before", { tool_name, tool_input }))[0];
  const unenforced = diagnostics.filter(({ code }) => code === "RESTRICTION_UNENFORCED").map(({ message }) => message);
  return { decide, unenforced };
}

test("it denies commands, whole tools and MCP tools, and asks where a rule says so", async () => {
  const { decide, unenforced } = await applied({
    allow: ["Bash(git:*)"],
    ask: ["Bash(git:*)", "Edit(/gen/**)", "mcp__docs"],
    deny: ["Bash(git push:*)", "G*", "mcp__my-db__drop", "mcp__mail", "WebSearch"],
  });
  const decisions = [
    [["bash", { command: "ls && git push" }], "block"],
    [["bash", { command: "git commit" }], "ask"],
    [["bash", { command: "ls" }], undefined],
    [["write", { path: "gen/a.ts" }], "ask"],
    [["read", { path: "gen/a.ts" }], undefined],
    [["grep", { pattern: "x" }], "block"],
    [["find", { pattern: "x" }], "block"],
    [["mcp__my_db__drop"], "block"],
    [["mcp__my_db__dropped"], undefined],
    [["mcp__mail__send"], "block"],
    [["mcp__mailbox__send"], undefined],
    [["mcp__docs__search"], "ask"],
  ];
  for (const [call, expected] of decisions) expect(await decide(...call), JSON.stringify(call)).toBe(expected);
  expect(unenforced).toEqual([]);
});

test("it compares a domain, an agent and a skill", async () => {
  const denials = ["WebFetch(domain:*.example.com)", "Agent(reviewer)", "Skill(deploy:*)"];
  const { decide } = await applied({ deny: ["Bash"] }, { denials });
  expect(await decide("WebFetch", { url: "https://a.example.com/x" })).toBe("block");
  expect(await decide("WebFetch", { url: "https://example.org/" })).toBeUndefined();
  expect(await decide("Agent", { subagent_type: "reviewer" })).toBe("block");
  expect(await decide("Agent", { subagent_type: "worker" })).toBeUndefined();
  expect(await decide("Skill", { skill: "deploy-web" })).toBe("block");
  expect(await decide("Skill", { skill: "review" })).toBeUndefined();
});

test("a rule that it cannot enforce is named", async () => {
  const { unenforced } = await applied({ deny: ["Bash", "Skill(deploy)", "PowerShell(rm:*)"] });
  expect(unenforced).toEqual([expect.stringContaining("Skill(deploy)"), expect.stringContaining("PowerShell(rm:*)")]);
});
