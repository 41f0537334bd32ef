import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { allowCodexCalls, attemptsBy } from "../../../tests/support/attempts.js";
import { factsOf, runtimesIn } from "../../../tests/support/facts.js";
import { commitWithoutTrust, head, withRuntime } from "../../../tests/support/runtimes.js";
import { PROTOCOLS } from "../../probe/src/wire/server.js";

/** In each protocol's words: of a request's 100 input tokens, 40 were read from a cache. */
const CACHED = {
  "anthropic-messages": [
    '"input_tokens":100',
    '"input_tokens":50,"cache_read_input_tokens":40,"cache_creation_input_tokens":10',
  ],
  "openai-responses": ['"input_tokens":100', '$&,"input_tokens_details":{"cached_tokens":40}'],
  "openai-chat": ['"prompt_tokens":100', '$&,"prompt_tokens_details":{"cached_tokens":40}'],
  "google-genai": ['"promptTokenCount":100', '$&,"cachedContentTokenCount":40'],
};

function reportCachedTokens(protocol) {
  const respond = PROTOCOLS[protocol].respond;
  const spy = vi.spyOn(PROTOCOLS[protocol], "respond");
  const before = spy.getMockImplementation() ?? respond;
  spy.mockImplementation((...args) => before(...args).replaceAll(...CACHED[protocol]));
  onTestFinished(() => spy.mockRestore());
}

const filesFor = (target) => ({
  "project.xcaf": head("project", "p", `targets: [${target}]`),
  "xcaf/settings.xcaf": head("settings", "default", 'permissions: {deny: ["Read(secret.txt)", "Edit(barred.txt)"]}'),
});

/** The model is scripted, but the home trusts no folder and approves no tool. */
const unapproved = (target, play) =>
  withRuntime(target, filesFor(target), async ({ stage, site, cli, succeed }) => {
    if (target === "codex") allowCodexCalls();
    reportCachedTokens(stage.lab.driver.scripted.protocol);
    await succeed("apply");
    const env = commitWithoutTrust(stage);
    rmSync(join(site.home, ".claude.json"), { force: true });
    // This model is offered the patch tool.
    const codex = join(site.home, ".codex/config.toml");
    if (existsSync(codex))
      writeFileSync(codex, `model = "gpt-5.5"\nsandbox_mode = "read-only"\n${readFileSync(codex, "utf8")}`);
    const json = async (...args) => JSON.parse((await cli([...args, "--json"], env)).stdout);
    const text = async (...args) => (await cli(args, env)).stdout;
    const promptFor = (script) => stage.model.actor((self) => script(self, attemptsBy(self, target, site))).prompt;
    await play({ site, json, text, promptFor });
  });

/** The flags that a report suggests, as a shell would take them if they were pasted. */
function pasted(report) {
  const flags = [...report.matchAll(/Lift it with (.*)/g)].map(([, words]) => words).join(" ");
  return execFileSync("sh", ["-c", `printf '%s\\n' ${flags}`], { encoding: "utf8" })
    .split("\n")
    .filter(Boolean);
}

const COMMAND = "mkdir -p out && touch 'out/it is'";
const SHELL_GRANTS = ["Bash(mkdir:*)", "Bash(touch:*)"];

test.each(runtimesIn("denials"))(
  "%s: a child that is denied its work is blocked, and the flags that are suggested lift that",
  (target) =>
    unapproved(target, async ({ json, text, promptFor }) => {
      const work = async (self, attempts) => {
        await attempts.write("made.txt");
        await self.shell(COMMAND);
        return "All done.";
      };
      const [first] = (await json("dispatch", "--target", target, "--trust", "--prompt", promptFor(work))).runs;
      expect(first).toMatchObject({
        status: "blocked",
        error: "Every tool call that it made was denied.",
        changed: [],
      });
      expect(first.denied[0]).toMatchObject({ tool: "Write", subject: "made.txt", allow: ["Write"] });
      // Codex prints no event for a command that its sandbox stops at once, so that denial may be missing.
      if (target !== "codex")
        expect(first.denied.slice(1)).toMatchObject([{ tool: "Bash", subject: COMMAND, allow: SHELL_GRANTS }]);

      const flags = pasted(await text("runs", "show", first.id));
      const [second] = (await json("runs", "resume", first.id, "--trust", ...flags, "--prompt", promptFor(work))).runs;
      expect([second.status, second.denied, second.changed]).toEqual([
        "succeeded",
        undefined,
        ["made.txt", "out/it is"],
      ]);
      for (const { usage } of [first, second]) expect(usage).toMatchObject({ inputTokens: 300, cachedTokens: 120 });
    }),
);

test.each(runtimesIn("activity"))("%s: the log has one form, and no flag is suggested against a deny rule", (target) =>
  unapproved(target, async ({ json, text, promptFor }) => {
    const prompt = promptFor(async (self, attempts) => {
      await attempts.write("made.txt");
      await self.shell("ls 'no such file'");
      await attempts.write("barred.txt");
      return "One file is missing.";
    });
    const grants = ["--allow", "Write", "--allow", "Bash"];
    const [run] = (await json("dispatch", "--target", target, "--trust", ...grants, "--prompt", prompt)).runs;
    expect(run).toMatchObject({
      status: "blocked",
      error: "It was denied a write to barred.txt, which ended unchanged.",
      changed: ["made.txt"],
      usage: { inputTokens: 400, cachedTokens: 160 },
    });
    expect(run.denied.map(({ subject, allow }) => [subject, allow])).toEqual([["barred.txt", undefined]]);

    const lines = (await text("runs", "logs", run.id))
      .replace(/(barred\.txt): .*/, "$1")
      .trimEnd()
      .split("\n");
    const start = ["calls   Write made.txt", "calls   Bash ls 'no such file'"];
    const failure = expect.stringMatching(/^failed {2}Bash ls 'no such file': Exit code 2 ls: .*No such file/);
    const denial = (tool) => [`denied  ${tool} barred.txt`, "        No --allow lifts it."];
    const answer = "says    One file is missing.";
    const end = ["calls   Write barred.txt", ...denial("Write"), answer];
    const particular = factsOf(target).logLines?.({ start, failure, denial, answer, end });
    expect(lines).toEqual(particular ?? [...start, failure, ...end]);
  }),
);

test("opencode: a session that a call for approval ends is blocked", () =>
  unapproved("opencode", async ({ site, json, promptFor }) => {
    const prompt = promptFor(async (self) => {
      await self.shell("true");
      await self.read(join(site.home, "elsewhere.txt"));
    });
    const [run] = (await json("dispatch", "--target", "opencode", "--prompt", prompt)).runs;
    expect([run.status, run.error, run.denied.map(({ tool, allow }) => [tool, allow])]).toEqual([
      "blocked",
      "The session ended at a denied call, with no answer.",
      [["Read", undefined]],
    ]);
  }));
