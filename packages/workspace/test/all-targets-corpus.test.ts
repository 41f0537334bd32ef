import { describe, expect, test } from "vitest";
import { xcaf } from "../../../tests/support/cli.js";
import { archive, giveAllTargets, repositories, unpack } from "../../../tests/support/corpus.js";

describe.skipIf(!archive)("a repository of hand-written config, imported and given all targets", () => {
  test.each(repositories)("%s loses no file, and a second apply prints at most five lines", async (name) => {
    const project = unpack(name);
    const before = Object.keys(project.tree()).filter((path) => !path.endsWith("/"));
    await giveAllTargets(project);

    const after = project.tree();
    expect.soft(before.filter((path) => !Object.hasOwn(after, path))).toEqual([]);
    const { code, stdout, stderr } = await xcaf(project, "apply");
    expect(code).toBe(0);
    expect((stdout + stderr).trimEnd().split("\n").length, stdout + stderr).toBeLessThanOrEqual(5);
    expect((await xcaf(project, "validate")).code).toBe(0);
  });
});
