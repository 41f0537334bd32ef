import { expect, test } from "vitest";
import { settingsShape } from "../packages/adapter-claude/src/settings-shape.js";
import { withoutWrongValues } from "../packages/adapter-kit/src/render/shapes.js";
import { attemptsBy } from "./support/attempts.js";
import { head, withRuntime } from "./support/runtimes.js";

const SETTINGS = ".claude/settings.json";
const permissions = { deny: ["Bash(touch denied)"] };

/** Whether the denial holds, and a command beside it runs. */
async function isGuarded(stage, site) {
  const seen = [];
  await stage.run(async (actor) => {
    for (const name of ["denied", "free"]) seen.push(await attemptsBy(actor, "claude", site).run(`touch ${name}`));
  });
  expect(seen[1], stage.trouble).toBe(true);
  return !seen[0];
}

test("a deny rule holds on Claude Code beside wrong values, of the language and under native", () => {
  const keys = {
    permissions: { ...permissions, "default-mode": "yolo" },
    worktree: { baseRef: "main" },
    "auto-mode": { allow: "yes" },
    native: {
      claude: {
        model: 5,
        env: ["A=1"],
        attribution: { commit: false },
        statusLine: { command: "true" },
        permissions: { deny: "Read", additionalDirectories: ["..", 1] },
        sandbox: { network: { allowUnixSockets: true } },
      },
    },
  };
  const lines = Object.entries(keys).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  const files = {
    "project.xcaf": head("project", "p", "targets: [claude]"),
    "settings.xcaf": head("settings", "default", lines.join("\n")),
  };
  return withRuntime("claude", files, async ({ stage, site, succeed, json }) => {
    await succeed("apply");
    const { diagnostics } = await json("validate");
    expect(diagnostics.filter(({ message }) => message.includes("ignores the whole file"))).toHaveLength(10);
    expect(await isGuarded(stage, site)).toBe(true);
  });
});

test("an imported file that a wrong value had voided guards after an apply", () => {
  const files = { [SETTINGS]: JSON.stringify({ permissions, worktree: { baseRef: "main" } }) };
  return withRuntime("claude", files, async ({ stage, site, succeed }) => {
    expect(await isGuarded(stage, site)).toBe(false);
    await succeed("import -y");
    await succeed("apply");
    expect(await isGuarded(stage, site)).toBe(true);
  });
});

/** The keys of the settings, as Claude Code describes them to its model. */
async function keysKnownTo(stage) {
  let text = "";
  await stage.run(async (actor) => {
    ({ text } = await actor.skill("update-config"));
  });
  const keysIn = (schema, above) =>
    (schema.anyOf ?? [schema]).flatMap(({ properties = {} }) =>
      Object.entries(properties).flatMap(([name, inner]) => [[...above, name], ...keysIn(inner, [...above, name])]),
    );
  const schema = JSON.parse(/Settings JSON Schema\s+```json\n(.*?)\n```/s.exec(text)[1]);
  // With that flag set, it would not start.
  return keysIn(schema, []).filter((key) => key[0] !== "hooks" && key[1] !== "failIfUnavailable");
}

/** The keys that Claude Code finds fault with, which makes it ignore the file. */
async function refusedBy(stage, site, settings) {
  site.write({ [SETTINGS]: JSON.stringify(settings) });
  const args = ["-p", "--verbose", "--input-format=stream-json", "--output-format=stream-json"];
  const events = [];
  const child = stage.lab.start(args, site.project, stage.prepare().env, (_, event) => events.push(event));
  const request = { type: "control_request", request_id: "1", request: { subtype: "get_settings" } };
  child.stdin.end(`${JSON.stringify(request)}\n`);
  const { stderr } = await child.ended;
  const answer = events.find((event) => event?.type === "control_response")?.response.response;
  expect(answer, stderr).toBeDefined();
  const isLoaded = answer.sources.some(({ source }) => source === "projectSettings");
  return isLoaded ? [] : answer.errors.map(({ path }) => path);
}

/** Settings in which each of `keys` has `value`. */
function settingsWith(keys, value) {
  const settings = {};
  for (const key of keys) key.slice(0, -1).reduce((inner, step) => (inner[step] ??= {}), settings)[key.at(-1)] = value;
  return settings;
}

test("for each of its settings, xcaf leaves out the values that Claude Code refuses, and no others", () =>
  withRuntime("claude", {}, async ({ stage, site }) => {
    const known = await keysKnownTo(stage);
    expect(known.length).toBeGreaterThan(200);
    for (const depth of [1, 2, 3, 4]) {
      const keys = known.filter(({ length }) => length === depth);
      for (const value of [[[1]], -1.5, "wrong", true, { wrong: [[1]] }]) {
        const settings = settingsWith(keys, value);
        const { kept, wrong } = withoutWrongValues(settings, settingsShape);
        expect.soft(await refusedBy(stage, site, { ...kept, language: "en" }), JSON.stringify(value)).toEqual([]);

        const refused = await refusedBy(stage, site, settings);
        const isNamed = (key) => refused.some((path) => `${path}.`.startsWith(`${key.join(".")}.`));
        // One wrong key can hide another, so one that it did not name is tried alone.
        for (const key of keys.filter((one) => !isNamed(one) && wrong.some((each) => `${each.key}` === `${one}`)))
          expect.soft(await refusedBy(stage, site, settingsWith([key], value)), `${key}`).not.toEqual([]);
      }
    }
  }));
