// Builds the first release from git history, and mixes its CLI, adapters and stored files with today's.
import { exec, execFile, spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { sent, sessionIn, withdrawn } from "../packages/relay/test/helpers.js";
import { onDisk, repository, stages } from "./support/cli.js";
import { ALL_TARGETS, everyKind } from "./support/every-kind.js";

const FIRST_RELEASE = "3545876";
const FIRST_TARGETS = ["antigravity", "claude", "codex", "copilot", "cursor", "gemini", "opencode"];

const hasHistory = spawnSync("git", ["cat-file", "-e", `${FIRST_RELEASE}^{commit}`], { cwd: repository }).status === 0;

describe.skipIf(!hasHistory)("beside the first release", () => {
  const checkouts = { today: repository, first: "" };

  beforeAll(async () => {
    checkouts.first = realpathSync(mkdtempSync(join(tmpdir(), "xcaf-release-")));
    const env = { ...process.env, PATH: [join(repository, "node_modules/.bin"), process.env.PATH].join(delimiter) };
    const run = (cwd, command) => promisify(exec)(command, { cwd, env, maxBuffer: 1e8 });
    await run(repository, `git archive ${FIRST_RELEASE} | tar x -C "${checkouts.first}"`);
    await run(checkouts.first, "pnpm install --frozen-lockfile --prefer-offline && node scripts/build.mjs");
  });

  afterAll(() => rmSync(checkouts.first, { recursive: true, force: true }));

  /** Rejects unless the command succeeds. */
  function xcaf(release, project, line) {
    const cli = join(checkouts[release], "apps/cli/dist/xcaf.cjs");
    const options = { cwd: project.root, env: { HOME: project.at("../home") } };
    return promisify(execFile)(process.execPath, [cli, ...line.split(" ")], options);
  }

  const targetsOf = (release) => (release === "first" ? FIRST_TARGETS : ALL_TARGETS);

  function withAdaptersOf(release, files) {
    const project = onDisk(files);
    for (const id of targetsOf(release)) {
      project.link(`node_modules/@xcaf/adapter-${id}`, join(checkouts[release], `packages/adapter-${id}`));
    }
    return project;
  }

  /** Starts a session under blueprint a, and switches it to b. */
  async function expectSwitchToArrive(project, startedBy, switchedBy) {
    await xcaf(startedBy, project, "apply");
    await xcaf(startedBy, project, "apply --blueprint a");
    const session = sessionIn(project);
    expect([await session.begin(), await session.spawn()]).toEqual(["", ""]);
    await xcaf(switchedBy, project, "apply --blueprint b");
    for (const text of [await session.spawn(), await session.prompt()]) {
      expect(sent(text)).toEqual(["Context b", "Rule b"]);
      expect(withdrawn(text)).toEqual(['context "a"', 'rule "a"']);
    }
  }

  describe.each([
    ["first", "today"],
    ["today", "first"],
  ])("with the CLI of %s and the adapters of %s", (cli, adapters) => {
    test("every target compiles as it does with those adapters' own CLI", async () => {
      const files = everyKind(targetsOf(adapters));
      const [mixed, own] = [withAdaptersOf(adapters, files), withAdaptersOf(adapters, files)];
      await xcaf(cli, mixed, "apply");
      await xcaf(adapters, own, "apply");
      expect(mixed.outputs()).toEqual(own.outputs());
    });

    test("a switch reaches the next subagent", async () => {
      const [mixed, own] = [withAdaptersOf(adapters, stages()), onDisk(stages())];
      await expectSwitchToArrive(mixed, cli, cli);
      await xcaf(adapters, own, "apply");
      expect(mixed.read(".claude/hooks/xcaf-relay.cjs")).toBe(own.read(".claude/hooks/xcaf-relay.cjs"));
    });
  });

  test("what it imported and applied passes today's check, and goes with its source", async () => {
    const config = { "CLAUDE.md": "Mine", ".mcp.json": '{"mcpServers": {"db": {"command": "x"}}}' };
    const project = onDisk(config);
    for (const line of ["import", "apply"]) await xcaf("first", project, line);
    await xcaf("today", project, "apply --check");
    project.remove("xcaf/mcp");
    await xcaf("today", project, "apply");
    expect(project.json(".mcp.json")).toEqual({ mcpServers: {} });
    await xcaf("today", project, "clean");
    expect(project.outputs()).toEqual(config);
  });

  test("a session that began before an upgrade gets the next switch, and keeps its spawn log", async () => {
    const project = onDisk(stages());
    await expectSwitchToArrive(project, "first", "today");
    const { stdout } = await xcaf("today", project, "runs list --json");
    expect(
      JSON.parse(stdout)
        .subagents.map(({ blueprint }) => blueprint)
        .sort(),
    ).toEqual(["a", "b"]);
  });
});
