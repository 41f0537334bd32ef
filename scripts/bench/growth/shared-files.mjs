// Many servers, permissions or hooks, in the JSON and TOML files that xcaf shares with its user.
import { manifest, upTo, writeFiles } from "../files.mjs";
import { removeOutputs } from "../work.mjs";

const SIZES = [500, 5000];
const env = { XCAF_NO_CACHE: "1" };

/** The items of the blueprints `even` and `odd`, `size` in each. They share half, and the rest lie between those. */
const selections = (size) => ({
  even: upTo(size * 1.5).filter((index) => index % 3 !== 1),
  odd: upTo(size * 1.5).filter((index) => index % 3 !== 2),
});

const eachBlueprint = (size, make) => Object.entries(selections(size)).flatMap(([name, items]) => make(name, items));

const servers = (size) => [
  ...upTo(size * 1.5).map((index) => manifest("mcp", `s${index}`, ["command: npx", `args: [-y, server-${index}]`])),
  ...eachBlueprint(size, (name, items) => manifest("blueprint", name, [`mcp: [${items.map((index) => `s${index}`)}]`])),
];

const RULES = [
  ["allow", (index) => `Bash(tool-${index} *)`],
  ["allow", (index) => `mcp__s${index}__read`],
  ["ask", (index) => `Bash(tool-${index - 2} push *)`],
  ["deny", (index) => `Read(secret-${index})`],
];

function permissionLists(items) {
  const rules = items.map((index) => [RULES[index % 4][0], RULES[index % 4][1](index)]);
  const listOf = (wanted) => rules.flatMap(([list, entry]) => (list === wanted ? `    - ${entry}` : []));
  return ["allow", "ask", "deny"].flatMap((list) => [`  ${list}:`, ...listOf(list)]);
}

const permissions = (size) =>
  eachBlueprint(size, (name, items) => [
    manifest("settings", name, ["permissions:", ...permissionLists(items)]),
    manifest("blueprint", name, [`settings: ${name}`]),
  ]);

const hookOf = (index) =>
  `    - {matcher: Bash, hooks: [{type: command, command: check-${index} a${index} b${index}}]}`;

const hooks = (size) =>
  eachBlueprint(size, (name, items) => [
    manifest("hooks", name, ["events:", "  PreToolUse:", ...items.map(hookOf)]),
    manifest("blueprint", name, [`hooks: ${name}`]),
  ]);

const commented = (size, member) => upTo(size / 5).map((index) => `      // Mine, ${index}\n      ${member(index)}`);
const jsonc = (keys, [open, close], members) =>
  `{\n${keys.map((key) => `  "${key}": `).join("{\n")}${open}\n${members.join(",\n")}\n  ${close}${"}".repeat(keys.length)}\n`;

/** For each kind, files that a user wrote before the first apply, with comments and a fifth as many entries. */
const HAND_MADE = {
  Servers: (size) => ({
    ".codex/config.toml": upTo(size / 5)
      .map((index) => `# Mine, ${index}\n[mcp_servers.mine-${index}]\ncommand = "mine"\n`)
      .join("\n"),
    ".gemini/settings.json": jsonc(
      ["mcpServers"],
      "{}",
      commented(size, (index) => `"mine-${index}": { "command": "mine" }`),
    ),
  }),
  Permissions: (size) => ({
    ".claude/settings.json": jsonc(
      ["permissions", "allow"],
      "[]",
      commented(size, (index) => `"Bash(mine-${index})"`),
    ),
    "opencode.json": jsonc(
      ["permission", "bash"],
      "{}",
      commented(size, (index) => `"tool-${index * 4} mine": "deny"`),
    ),
  }),
  Hooks: (size) => {
    const hook = (index) => `{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "mine-${index}" }] }`;
    return { ".claude/settings.json": jsonc(["hooks", "PreToolUse"], "[]", commented(size, hook)) };
  },
};

function axesOf(kind, sourcesOf, targets) {
  const axis = (work, ready) => ({
    name: `${kind} in shared files: ${work}`,
    sizes: SIZES,
    prepare({ root, size, cli, xcaf }) {
      const project = manifest("project", "bench", [`targets: [${targets}]`, "default-blueprint: even"]);
      const sources = sourcesOf(size).map((text, index) => [`xcaf/part-${index}.xcaf`, text]);
      writeFiles(root, [["project.xcaf", project], ...sources]);
      const reset = () => {
        removeOutputs(root);
        writeFiles(root, Object.entries(HAND_MADE[kind](size)));
      };
      const nextArguments = ready({ reset, xcaf });
      return () => ({ args: [cli, ...nextArguments()], env });
    },
  });
  return [
    axis("first `apply`", ({ reset }) => () => {
      reset();
      return ["apply"];
    }),
    axis("a switch of half", ({ reset, xcaf }) => {
      reset();
      xcaf("apply");
      let turn = 0;
      return () => ["apply", `--blueprint=${turn++ % 2 ? "even" : "odd"}`];
    }),
  ];
}

/** Between them, the targets have every format, and the maps in which order counts. */
export const axes = [
  ...axesOf("Servers", servers, ["codex", "gemini"]),
  ...axesOf("Permissions", permissions, ["claude", "cursor", "opencode"]),
  ...axesOf("Hooks", hooks, ["claude", "cursor"]),
];
