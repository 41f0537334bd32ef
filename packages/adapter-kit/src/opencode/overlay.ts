import type { Overlay, OverlayRequest } from "@xcaf/core";
import { fileNameOf } from "@xcaf/core/internal";
import { jsonFile, keysLeftOut, moveFiles } from "../runtime/overlay.js";
import { RUNNER_PLUGIN } from "./hooks.js";
import { configPathsOf } from "./layout.js";
import type { OpenCodeMember } from "./member.js";
import { patternsOf } from "./permissions.js";

type Values = Record<string, unknown>;

const each = (names: string[], value: unknown) => Object.fromEntries(names.map((name) => [name, value]));

/**
 * The last rule that matches wins, and the overlay's come last. So for a tool that the checkout denies anything of, only
 * the blueprint's denials are carried.
 */
function keepingDenials(permission: Values, inCheckout: Values[]) {
  const isGuarded = (tool: string) =>
    inCheckout
      .flatMap((rules) => [rules[tool], rules["*"]])
      .some((rule) => Object.values(patternsOf(rule)).includes("deny"));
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

export function overlay(request: OverlayRequest, member: OpenCodeMember): Overlay {
  const { folder, args, files, values, unwanted, config, env, user } = request;
  const variable = `${member.variable}_CONFIG_DIR`;
  const movedFolder = env[variable];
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
  const added = values[member.config.path] ?? {};
  const inCheckout = configPathsOf(member).map((path) => Object(config(path).permission));
  const { kept, leftOut } = keepingDenials(Object(added.permission), inCheckout);
  // With that variable set, the runtime skips the AGENTS.md in the user's folder, so the overlay lists that file.
  const usersFolder = movedFolder ?? `${env.XDG_CONFIG_HOME ?? `${user.home}/.config`}/${member.userFolder}`;
  const usersText = user.namesIn(usersFolder).includes("AGENTS.md") ? [`${usersFolder}/AGENTS.md`] : [];
  const hiddenSkills = unwanted.skills.length > 0 && {
    skill: { ...patternsOf(kept.skill), ...each(unwanted.skills, "deny") },
  };
  const merged = {
    $schema: member.config.schema,
    ...added,
    instructions: [...[added.instructions ?? []].flat(), ...usersText],
    permission: { ...kept, ...hiddenSkills },
    agent: { ...Object(added.agent), ...each(unwanted.agents, { disable: true }) },
    mcp: { ...Object(added.mcp), ...each(unwanted.servers, { enabled: false }) },
  };
  const replaced = { what: `the config in ${movedFolder}`, why: `The overlay needs ${variable}.` };
  return {
    files: [...moved.files, ...loaders, jsonFile(fileNameOf(member.config.path), merged)],
    args,
    env: { [variable]: folder },
    hidden: { agents: unwanted.agents, skills: unwanted.skills, servers: unwanted.servers },
    leftOut: [
      ...moved.leftOut,
      ...leftOut,
      ...keysLeftOut(values, { [member.config.path]: "all" }),
      ...(movedFolder && movedFolder !== folder ? [replaced] : []),
    ],
  };
}
