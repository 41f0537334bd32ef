import { expect, test } from "vitest";
import { checkStarted, startChild } from "../../process/src/internal.js";
import runtime from "../src/runtime.js";

const overlayFor = (inHome, more = {}) =>
  runtime.overlay({
    folder: "/p/overlay",
    args: [],
    files: [{ path: ".cline/agents/a.yml", content: "" }],
    values: {},
    env: {},
    user: { home: "/h", namesIn: (folder) => inHome[folder.replace("/h/.cline/", "")] ?? [] },
    ...more,
  });

test("an overlay keeps the user's login and plugins, and names the folders that it hides", () => {
  const { args, env, files, leftOut } = overlayFor({ plugins: ["guard.js"], rules: ["mine.md"] });
  expect([args, env.CLINE_DATA_DIR]).toEqual([["--config=/p/overlay"], "/h/.cline/data"]);
  expect(files.map(({ path }) => path)).toEqual(["agents/a.yml", "plugins/user/package.json"]);
  expect(files[1].content).toContain("/h/.cline/plugins/guard.js");
  expect(leftOut.map(({ what }) => what)).toEqual(["what you have in /h/.cline/rules"]);
});

test.each([
  [{ hooks: ["PreToolUse"] }, {}, "/h/.cline/hooks/PreToolUse"],
  [{ plugins: ["_installed"] }, {}, "/h/.cline/plugins/_installed"],
  [{}, { args: ["--config", "/mine"] }, "--config"],
])("an overlay adds no file where that would turn off what the user has: %j %j", (inHome, more, cause) => {
  const { args, files, leftOut } = overlayFor(inHome, more);
  expect([args, files]).toEqual([more.args ?? [], []]);
  expect(leftOut).toEqual([{ what: expect.stringContaining("agents"), why: expect.stringContaining(cause) }]);
});

test("a run that ends at a limit, or by a hook, has failed", () => {
  const outcomeOf = (result) => runtime.headless.outcome([{ type: "run_result", ...result }], () => undefined);
  expect(outcomeOf({ finishReason: "aborted", text: "" }).error).toBe('The run ended as "aborted".');
  expect(outcomeOf({ finishReason: "error", text: "No key." })).toMatchObject({ error: "No key.", message: undefined });
});

test("a prompt that no argument can hold stops the run with its cause", async () => {
  const { args } = runtime.headless.launch({ prompt: "word ".repeat(1_000_000), scratch: "." });
  const exit = await startChild(process.execPath, args, { cwd: process.cwd(), env: {}, onLine: () => {} }).exited;
  expect(() => checkStarted({ label: "Cline", bin: "cline" }, exit)).toThrow(
    expect.objectContaining({ diagnostics: [expect.objectContaining({ code: "ARGUMENTS_TOO_LONG" })] }),
  );
});
