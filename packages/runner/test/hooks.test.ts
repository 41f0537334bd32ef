// The generated commands, run as each runtime would run them. The payloads of Cursor, Antigravity, VS Code and Copilot's
// cloud agent follow their documentation.
import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { eject } from "@xcaf/workspace";
import { describe, expect, test } from "vitest";
import { documents, head, onDisk } from "../../../tests/support/cli.js";
import { planOverlay } from "../../workspace/src/overlay/plan.js";
import { writeOverlay } from "../../workspace/src/overlay/write.js";
import { openWorkspace } from "../../workspace/src/sources/open.js";
import { guard, on, only } from "./guarded.js";
import { builtIns, commandIn, fireCommand, guardedFor } from "./helpers.js";

const guards = {
  PreToolUse: ["Bash", "Edit|Write", "Read", "mcp__my-db__.*"].map((matcher) => on(matcher, guard)),
  Stop: [on("", guard)],
};
const permissions = { deny: ["Edit(/db/**)", "Read(.env)"] };
const call = (tool_name, tool_input, more = {}) => ({ tool_name, tool_input, ...more });
const geminiShell = (command) => call("run_shell_command", { command });

test("Cursor: tools, MCP servers, answers and the end of a turn", async () => {
  const hooks = { ...guards, UserPromptSubmit: [on("", guard)], SessionStart: [on("startup", guard)] };
  const project = await guardedFor("cursor", { hooks });
  const before = (...args) => project.fire("preToolUse", call(...args, { conversation_id: "c1" }));
  expect(before("Shell", { command: "touch free" })).toEqual({});
  expect(project.payloads()).toMatchObject([{ hook_event_name: "PreToolUse", tool_name: "Bash", session_id: "c1" }]);
  expect(before("Shell", { command: "by-exit" })).toMatchObject({ permission: "deny", agent_message: "CANARYreason" });
  expect(before("Shell", { command: "by-ask" }).permission).toBe("deny");
  expect(before("Shell", { command: "before-update" })).toEqual({ updated_input: { command: "touch after-update" } });
  expect(before("Write", { file_path: "frozen" }).permission).toBe("deny");

  const mcp = (server) => project.fire("beforeMCPExecution", call("drop-all", "{}", { mcp_server_name: server }));
  expect([mcp("my-db").permission, mcp("other"), before("MCP:drop-all", {})]).toEqual(["deny", {}, {}]);
  expect(project.payloads().filter(({ tool_name }) => tool_name.startsWith("mcp"))).toHaveLength(1);

  expect(project.fire("beforeSubmitPrompt", { prompt: "forbidden" })).toEqual({ continue: false, user_message: "No." });
  expect(project.fire("sessionStart", {})).toEqual({ additional_context: "CANARYstart" });
  expect([0, 1].map((loop_count) => project.fire("stop", { loop_count }))).toEqual([
    { followup_message: "CANARYstop" },
    undefined,
  ]);
  expect(project.said("VALUE_CHANGED").join("\n")).toMatch(/guard\.cjs on Bash cannot ask there/);

  const [entry, mask] = project.json(".cursor/hooks.json").hooks.preToolUse;
  expect([entry.failClosed, mask.command, new RegExp(mask.matcher).test("Shell")]).toEqual([
    true,
    guard.command,
    false,
  ]);
});

test("Antigravity: from inside .agents, with a decision for every call", async () => {
  const project = await guardedFor("antigravity", {
    hooks: guards,
    permissions: { deny: [...permissions.deny, "Bash(rm:*)"] },
  });
  const before = (name, args, cwd = project.at(".agents")) =>
    project.fire("PreToolUse", { toolCall: { name, args }, workspacePaths: [project.root] }, { cwd }).decision;
  expect(["free", "by-exit", "by-ask"].map((CommandLine) => before("run_command", { CommandLine }))).toEqual([
    "ask",
    "deny",
    "force_ask",
  ]);
  expect(before("run_command", { CommandLine: "by-exit" }, project.root)).toBe("deny");
  expect(before("view_file", { AbsolutePath: project.at("s/.env") })).toBe("deny");
  expect(before("write_to_file", { TargetFile: project.at("db/a") })).toBe("deny");
  expect(
    before("multi_replace_file_content", { TargetFile: "frozen", ReplacementChunks: [{ TargetContent: "a" }] }),
  ).toBe("deny");
  expect(project.fire("Stop", {})).toEqual({ decision: "continue", reason: "CANARYstop" });
  const unenforced = project.said("RESTRICTION_UNENFORCED").join("\n");
  for (const name of ["Bash(rm:*)", "Read(.env)", "on mcp__my-db__.*"]) expect(unenforced).toContain(name);
  expect(unenforced).not.toContain("Edit(/db/**)");
});

describe("Copilot, where no variable names the project", () => {
  test("VS Code: its own tools, no matchers, and `hookSpecificOutput`", async () => {
    const project = await guardedFor("copilot", { hooks: guards, permissions });
    const before = (...args) => project.fire("PreToolUse", call(...args))?.hookSpecificOutput;
    const denied = [
      before("run_in_terminal", { command: "by-deny" }),
      before("read_file", { filePath: project.at(".env") }),
      before("create_file", { filePath: "frozen", content: "" }),
      before("multi_replace_string_in_file", { replacements: [{ filePath: "a" }, { filePath: "db/a" }] }),
      before("apply_patch", { input: "*** Begin Patch\n*** Delete File: db/a\n*** End Patch" }),
      before("mcp_my-db_drop-all", {}),
    ];
    expect(denied.map((reply) => reply?.permissionDecision)).toEqual(Array(6).fill("deny"));
    const seen = project.payloads().length;
    expect([before("semantic_search", { query: "by-exit" }), project.payloads().length]).toEqual([undefined, seen]);
    expect(project.fire("Stop", {}).hookSpecificOutput).toMatchObject({ decision: "block", reason: "CANARYstop" });
  });

  test("the cloud agent: a call that passes exits 0, and a patch may be the whole input", async () => {
    const project = await guardedFor("copilot", { hooks: guards, permissions });
    expect(project.run("PreToolUse", call("Bash", '{"command":"ls"}'))).toEqual({
      status: 0,
      stderr: "",
      reply: undefined,
    });
    const patch = "*** Begin Patch\n*** Add File: frozen\n+x\n*** End Patch";
    expect(project.fire("PreToolUse", call("Edit", patch)).permissionDecision).toBe("deny");
  });
});

test("Copilot's CLI is left to run the SessionEnd hook that it finds in Claude Code's settings", async () => {
  const project = await guardedFor("copilot", { hooks: { SessionEnd: [{ hooks: [guard] }] } });
  const env = { COPILOT_PROJECT_DIR: project.root };
  project.fire("SessionEnd", { reason: "in the CLI" }, { env });
  project.fire("SessionEnd", { reason: "elsewhere" });
  project.remove(".claude/settings.json");
  project.fire("SessionEnd", { reason: "with no original" }, { env });
  expect(project.payloads().map(({ reason }) => reason)).toEqual(["elsewhere", "with no original"]);
});

test("Codex: a patch is approved or changed only as a whole", async () => {
  const update = `echo '{"hookSpecificOutput":{"updatedInput":{"file_path":"b"}}}'`;
  const project = await guardedFor("codex", {
    hooks: { PreToolUse: [on("Write", guard, only("Write(moved)", update))] },
  });
  const patch = (...paths) =>
    project.fire(
      "PreToolUse",
      call(
        "apply_patch",
        { command: `*** Begin Patch\n${paths.map((path) => `*** Add File: ${path}\n+x\n`).join("")}` },
        { cwd: project.at("s") },
      ),
    );
  expect(patch("a", "../b")).toBeUndefined();
  expect(project.payloads().map(({ tool_input }) => tool_input.file_path)).toEqual([
    project.at("s/a"),
    project.at("b"),
  ]);
  expect(patch("moved").hookSpecificOutput.permissionDecision).toBe("deny");
});

describe("a guard that cannot run", () => {
  const settings = { hooks: guards };
  const isRefused = (project, payload = geminiShell("ls")) =>
    expect(project.fire("BeforeTool", payload)).toMatchObject({
      decision: "deny",
      reason: expect.stringContaining("xcaf could not"),
    });

  test.each([
    ["its script is gone", (project) => project.remove(".gemini/hooks/guard.cjs")],
    ["the runner is gone", (project) => project.remove(".gemini/xcaf-runner")],
    ["the runner is empty", (project) => project.write({ ".gemini/xcaf-runner/run.cjs": "" })],
    ["its data has a merge conflict", (project) => project.write({ ".gemini/xcaf-runner/hooks.json": "<<<<<<<" })],
  ])("refuses the call when %s", async (_, spoil) => {
    const project = await guardedFor("gemini", settings);
    expect(project.fire("BeforeTool", geminiShell("ls"))).toBeUndefined();
    spoil(project);
    isRefused(project);
  });

  test("refuses a payload that it cannot read", async () => {
    const project = await guardedFor("gemini", settings);
    for (const payload of ["", "{", "[]", {}, call("read_file", { elsewhere: "a" })]) isRefused(project, payload);
    expect(project.fire("BeforeTool", `\ufeff${JSON.stringify(geminiShell("ls"))}`)).toBeUndefined();
  });

  test("lets the call through, as Claude Code does, when the script itself fails, and says so", async () => {
    const project = await guardedFor("gemini", {
      hooks: { PreToolUse: [on("", only("Bash", "echo oops >&2; exit 1"))] },
    });
    expect(project.fire("BeforeTool", geminiShell("ls"))).toEqual({ systemMessage: expect.stringContaining("oops") });
  });

  test("refuses a prompt, if the hook is one that refuses prompts", async () => {
    const project = await guardedFor("gemini", { hooks: { UserPromptSubmit: [on("", guard)] } });
    project.remove(".gemini/hooks/guard.cjs");
    expect(project.fire("BeforeAgent", { prompt: "Go." }).decision).toBe("deny");
  });

  test("does not hold an agent at the end of its turn", async () => {
    const project = await guardedFor("gemini", settings);
    project.remove(".gemini/hooks/guard.cjs");
    expect(project.fire("AfterAgent", {})).toEqual({ systemMessage: expect.stringContaining("guard.cjs is missing") });
  });

  test("is told from one that an apply has taken out, which a running session still calls", async () => {
    const project = await guardedFor("gemini", settings);
    const command = project.commandFor("BeforeTool");
    project.remove("xcaf/hooks");
    await project.switchTo(undefined, { builtIns });
    expect(fireCommand(command, geminiShell("by-exit"), { cwd: project.root })).toMatchObject({
      status: 0,
      reply: undefined,
    });
    expect(fireCommand(command, geminiShell("ls"), { cwd: project.at("..") }).reply.decision).toBe("deny");
  });
});

test("a script that leaves a process running, or is async, does not hold the call", async () => {
  const waits = "until [ -e release ] || [ ! -e project.xcaf ]; do sleep 1; done";
  const hooks = [only("Bash", `(${waits}) & exit 0`), only("Bash", waits, { async: true })];
  const project = await guardedFor("gemini", { hooks: { PreToolUse: [on("", ...hooks)] } });
  expect(project.run("BeforeTool", geminiShell("ls"))).toMatchObject({ status: 0, reply: undefined });
  project.write({ release: "" });
});

test("a changed hook leaves the command that Codex has approved as it is", async () => {
  const [one, other] = [
    await guardedFor("codex", { hooks: { PreToolUse: guards.PreToolUse } }),
    await guardedFor("codex", { permissions }),
  ];
  expect(one.read(".codex/hooks.json")).toBe(other.read(".codex/hooks.json"));
});

test("the guards go on working after an eject, with the sources gone", async () => {
  const project = await guardedFor("gemini", { hooks: guards });
  expect((await eject({ fs: project.fs, cwd: project.root, builtIns, env: {} })).ok).toBe(true);
  for (const path of ["xcaf", "project.xcaf"]) project.remove(path);
  expect(["ls", "by-exit"].map((line) => project.fire("BeforeTool", geminiShell(line))?.decision)).toEqual([
    undefined,
    "deny",
  ]);
});

test("OpenCode's plugin refuses a call when the runner is gone", async () => {
  const project = await guardedFor("opencode", { hooks: guards }, { ".opencode/package.json": '{"type":"module"}' });
  const plugin = pathToFileURL(project.at(".opencode/plugins/xcaf-runner.js"));
  const script = `const { XcafRunner } = await import(${JSON.stringify(plugin)});
    await (await XcafRunner({ directory: "." }))["tool.execute.before"]({ tool: "bash" }, { args: { command: "ls" } });`;
  const run = () => spawnSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" }).stderr;
  expect(run()).toBe("");
  project.remove(".opencode/xcaf-runner");
  expect(run()).toContain("xcaf could not start its hook runner");
});

test("an overlay's runner has the blueprint's own scripts and denials, in a checkout that has no runner", async () => {
  const events = "{PreToolUse: [{matcher: Bash, hooks: [{command: sh .xcaf/hooks/own.sh}]}]}";
  const project = onDisk({
    "project.xcaf": head("project", "p", "targets: [gemini]\ndefault-blueprint: base"),
    "xcaf/hooks/own/own.sh": "echo Own. >&2; exit 2\n",
    "xcaf/hooks/own/hooks.xcaf": head("hooks", "own", `dialect: claude\nartifacts: [own.sh]\nevents: ${events}`),
    "xcaf/all.xcaf": documents(
      head("hooks", "default"),
      head("settings", "default"),
      head("settings", "own", "permissions: {deny: ['Edit(/db/**)']}"),
      head("blueprint", "base"),
      head("blueprint", "own", "hooks: own\nsettings: own"),
    ),
  });
  await project.switchTo(undefined, { builtIns });
  const options = { fs: project.fs, cwd: project.root, builtIns, env: { HOME: project.at("../home") } };
  const workspace = await openWorkspace(options);
  const plan = await planOverlay(workspace, "gemini", { ...options, blueprint: "own", args: [] });
  await writeOverlay(workspace, plan, options);
  const command = commandIn(project.json(`${plan.folder}/extension/hooks/hooks.json`).hooks.BeforeTool);
  const reasonFor = (payload) => fireCommand(command, payload, { cwd: project.at("xcaf") }).reply?.reason;
  expect(project.has(".gemini/xcaf-runner")).toBe(false);
  expect(reasonFor(geminiShell("ls"))).toBe("Own.");
  expect(reasonFor(call("write_file", { file_path: "db/a" }))).toContain("Edit(/db/**)");
  project.remove(plan.folder);
  expect(reasonFor(geminiShell("ls"))).toContain("xcaf could not start");
});

// Runtimes on Windows run hooks in PowerShell. Those rows run wherever pwsh is installed.
const PWSH = ["pwsh", "-NoProfile", "-Command"];
const hasPowerShell = spawnSync("pwsh", ["-NoProfile", "-Command", "exit 0"]).status === 0;

test.each([["sh", "-c"], ...(hasPowerShell ? [PWSH] : [])])(
  "in %s the command finds the runner from a subfolder or by the variable, and refuses without it",
  async (...shell) => {
    const project = await guardedFor("gemini", { hooks: guards });
    const decisionIn = (cwd, line, env?) =>
      project.fire("BeforeTool", geminiShell(line), { shell, cwd, env })?.decision;
    expect([decisionIn(project.at("xcaf"), "ls"), decisionIn(project.at("xcaf"), "by-exit")]).toEqual([
      undefined,
      "deny",
    ]);
    expect(decisionIn(project.at(".."), "ls", { GEMINI_PROJECT_DIR: project.root })).toBeUndefined();
    project.remove(".gemini/xcaf-runner");
    expect(decisionIn(project.root, "ls")).toBe("deny");
  },
);

test.skipIf(!hasPowerShell)(
  "a hook with `shell: powershell` keeps its exit code, and is refused if it is not found",
  async () => {
    const inPowerShell = (rule, command) => only(rule, command, { shell: "powershell" });
    const hooks = [
      inPowerShell("Bash(touch *)", 'node "$CLAUDE_PROJECT_DIR/.claude/hooks/guard.cjs"'),
      inPowerShell("Bash(ls)", "nowhere"),
    ];
    const project = await guardedFor("gemini", { hooks: { PreToolUse: [on("Bash", ...hooks)] } });
    const reasons = ["touch free", "touch by-exit", "ls"].map(
      (line) => project.fire("BeforeTool", geminiShell(line))?.reason,
    );
    expect(reasons).toEqual([undefined, "CANARYreason", expect.stringContaining("could not run")]);
  },
);

test("a reply that overfills a pipe which does not block arrives whole", async () => {
  const project = await guardedFor("cursor", {
    hooks: { PreToolUse: [on("Bash", { type: "command", command: "cat answer.json" })] },
  });
  const updatedInput = { command: "é".repeat(2_000_000) };
  project.write({
    "answer.json": JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput } }),
  });
  // To open `process.stdout` makes its pipe one that does not block.
  const command = project.commandFor("preToolUse").replace('node -e "', 'node -e "process.stdout;');
  const input = JSON.stringify(call("Shell", { command: "ls" }));
  const { stdout } = spawnSync("sh", ["-c", command], { cwd: project.root, input, encoding: "utf8", maxBuffer: 1e8 });
  expect(JSON.parse(stdout).updated_input.command === updatedInput.command).toBe(true);
});

describe("a hook that changes an edit", () => {
  async function warningsOn(target, matcher, command = `echo '{"updatedInput": {}}'`) {
    const project = await guardedFor(target, { hooks: { PreToolUse: [on(matcher, { type: "command", command })] } });
    return project.said("VALUE_CHANGED").filter((message) => message.includes("as a patch or a list"));
  }

  test.each(["codex", "copilot", "opencode", "kilo", "pi", "cline"])("gets a warning on %s", async (target) => {
    expect(await warningsOn(target, "Edit")).toHaveLength(1);
  });

  test.each([
    ["gemini", "Edit", undefined],
    ["pi", "Write", undefined],
    ["codex", "Bash", undefined],
    ["codex", "Edit", "exit 2"],
  ])("gets none on %s for %s, where no patch or list is changed", async (target, matcher, command) => {
    expect(await warningsOn(target, matcher, command)).toEqual([]);
  });
});
