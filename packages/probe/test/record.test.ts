import { expect, test } from "vitest";
import { compare } from "../src/boundary/record.js";

test("a cell that only the runtime's documentation gives cannot be unconfirmed, though it can move", () => {
  const documented = { sees: "old", evidence: "documented" };
  const cells = { resume: { sees: "new", evidence: "measured" }, fork: documented, subagent: documented };
  const findings = [
    { id: "surfaces.command.resume", inconclusive: "Not seen." },
    { id: "surfaces.command.fork", inconclusive: "Not seen." },
    { id: "surfaces.command.subagent", value: "new" },
  ];
  expect(compare({ version: 1, surfaces: { command: cells } }, findings)).toEqual({
    moved: [{ id: "surfaces.command.subagent", recorded: "old", measured: "new" }],
    unconfirmed: ["surfaces.command.resume"],
  });
});
