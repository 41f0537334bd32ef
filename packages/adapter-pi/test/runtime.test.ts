import { expect, test } from "vitest";
import runtime from "../src/runtime.js";

test.each([
  [{}, "ask", true],
  [{}, "always", false],
  [{ "/repos": true }, "ask", false],
  [{ "/repos": true, "/repos/a": false }, "always", true],
  [{ "/repos": true, "/repos/a": null }, "ask", false],
  [{ "/repos/ab": true }, "ask", true],
])("with the saved decisions %j and the default %s, a lack of trust is %s", (saved, defaultProjectTrust, expected) => {
  const userConfig = (path) => (path === ".pi/agent/trust.json" ? saved : { defaultProjectTrust });
  const lossWith = (path) =>
    runtime.headless.untrusted({ folder: "/repos/a", env: {}, userConfig, files: { [path]: "" } });
  expect([lossWith(".pi/mcp.json") !== undefined, lossWith("AGENTS.md")]).toEqual([expected, undefined]);
});

test("a request that failed is the run's error, unless a later one succeeded", () => {
  const reply = (more) => ({ type: "message_end", message: { role: "assistant", content: [], ...more } });
  const failed = reply({ stopReason: "error", errorMessage: "Overloaded" });
  expect(runtime.headless.outcome([failed]).error).toBe("Overloaded");
  const retried = [failed, reply({ content: [{ type: "text", text: "Done." }] })];
  expect(runtime.headless.outcome(retried)).toMatchObject({ error: undefined, message: "Done." });
});

test("a transcript has only the branch that the session ended on", async () => {
  const row = (id, parentId, role, content) => ({ id, parentId, message: { role, content } });
  const rows = [
    { type: "session", id: "s" },
    row("1", null, "user", "First."),
    row("2", "1", "assistant", "Taken back."),
    { type: "model_change", id: "3", parentId: "1" },
    row("4", "3", "assistant", "Kept."),
  ];
  expect((await runtime.transcript.read(rows)).map(({ text }) => text)).toEqual(["First.", "Kept."]);
});
