import { jsonFile, keysLeftOut, moveFiles, type Overlay, type OverlayRequest } from "@xcaf/adapter-kit/runtime";
import { RUNNER_PLUGIN } from "./hooks.js";

const CONFIG = "opencode.json";

type Values = Record<string, unknown>;

const each = (names: string[], value: unknown) => Object.fromEntries(names.map((name) => [name, value]));

const patternsOf = (rule: unknown): Values => (typeof rule === "string" ? { "*": rule } : Object(rule));

/**
 * The last rule that matches wins, and the overlay's come last. So for a tool that the checkout denies anything of, only
 * the blueprint's denials are carried.
 */
function keepingDenials(permission: Values, inCheckout: Values) {
  const isGuarded = (tool: string) =>
    [tool, "*"].some((name) => Object.values(patternsOf(inCheckout[name])).includes("deny"));
  const kept: Values = {};
  const leftOut: NonNullable<Overlay["leftOut"]> = [];
  for (const [tool, rule] of Object.entries(permission)) {
    const rules = Object.entries(patternsOf(rule));
    const weaker = isGuarded(tool) ? rules.filter(([, decision]) => decision !== "deny") : [];
    const why = "It could outrank a deny rule of the checkout.";
    leftOut.push(...weaker.map(([pattern, decision]) => ({ what: `${decision} ${tool}(${pattern})`, why })));
    if (weaker.length === 0) kept[tool] = rule;
    else if (weaker.length < rules.length)
      kept[tool] = Object.fromEntries(rules.filter((one) => !weaker.includes(one)));
  }
  return { kept, leftOut };
}

export function overlay({ folder, args, files, values, unwanted, config, env, user }: OverlayRequest): Overlay {
  const plugins = files.filter(({ path }) => path.endsWith(RUNNER_PLUGIN));
  const moved = moveFiles(
    files.filter((file) => !plugins.includes(file)),
    { agents: "agents", skills: "skills", commands: "commands" },
  );
  // The plugin finds the runner from its own path, so it is loaded where xcaf has put it. The name differs from the
  // checkout's plugin, which has to stay.
  const loaders = plugins.map(({ path }) => ({
    path: "plugins/xcaf-blueprint-hooks.js",
    content: `export * from "../scripts/${path}";\n`,
  }));
  const added = values[CONFIG] ?? {};
  const { kept, leftOut } = keepingDenials(Object(added.permission), Object(config(CONFIG).permission));
  // With OPENCODE_CONFIG_DIR set, OpenCode skips the AGENTS.md in the user's folder, so the overlay lists that file.
  const usersFolder = env.OPENCODE_CONFIG_DIR ?? `${env.XDG_CONFIG_HOME ?? `${user.home}/.config`}/opencode`;
  const usersText = user.namesIn(usersFolder).includes("AGENTS.md") ? [`${usersFolder}/AGENTS.md`] : [];
  const hiddenSkills = unwanted.skills.length > 0 && {
    skill: { ...patternsOf(kept.skill), ...each(unwanted.skills, "deny") },
  };
  const merged = {
    $schema: "https://opencode.ai/config.json",
    ...added,
    instructions: [...[added.instructions ?? []].flat(), ...usersText],
    permission: { ...kept, ...hiddenSkills },
    agent: { ...Object(added.agent), ...each(unwanted.agents, { disable: true }) },
    mcp: { ...Object(added.mcp), ...each(unwanted.servers, { enabled: false }) },
  };
  const replaced = { what: `the config in ${env.OPENCODE_CONFIG_DIR}`, why: "The overlay needs OPENCODE_CONFIG_DIR." };
  return {
    files: [...moved.files, ...loaders, jsonFile(CONFIG, merged)],
    args,
    env: { OPENCODE_CONFIG_DIR: folder },
    hidden: { agents: unwanted.agents, skills: unwanted.skills, servers: unwanted.servers },
    leftOut: [
      ...moved.leftOut,
      ...leftOut,
      ...keysLeftOut(values, { [CONFIG]: "all" }),
      ...(env.OPENCODE_CONFIG_DIR && env.OPENCODE_CONFIG_DIR !== folder ? [replaced] : []),
    ],
  };
}
