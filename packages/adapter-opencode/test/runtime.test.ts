import { expect, test } from "vitest";
import opencode from "../src/index.js";

const { default: runtime } = await opencode.runtime();

test.each([
  ["Error: Unexpected error\n\nFailed query: \n CREATE TABLE `workspace` (", true],
  ["Error: database is locked", true],
  ["Error: Session not found", false],
  ["", false],
])("a start that fails with %j has clashed with another: %s", (stderr, hasClashed) => {
  expect(runtime.headless.clashed(stderr)).toBe(hasClashed);
});

test("scripted sessions in one home share no folder of locks, so none waits for one that has ended", () => {
  const request = { url: "http://127.0.0.1:1", home: "/home", project: "/project", agents: {} };
  const [first, second] = [request, request].map((each) => runtime.scripted.prepare(each).env.XDG_STATE_HOME);
  expect(first).toMatch(/^\/home\//);
  expect(first).not.toBe(second);
});
