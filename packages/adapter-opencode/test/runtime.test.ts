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
