import type { Agent, Command } from "@xcaf/core";
import { type Fields, positive } from "../render/fields.js";
import { modelField } from "../render/models.js";
import type { Spot } from "../render/notes.js";
import { SKILLS_BY_NAME } from "../render/skills.js";
import { languageNames, toolFields } from "../render/tools.js";
import { models } from "./models.js";
import { decisionOn } from "./permissions.js";
import { tools } from "./tools.js";

const COLOR = /^(#[0-9a-fA-F]{6}|primary|secondary|accent|success|warning|error|info)$/;

/** An `allow` here would beat the project's own denials, so only the single tools of a denied server get one. */
function permission(granted: string[], { input, resource }: Spot<Agent>) {
  const servers = input.mcp.flatMap(({ name }) => tools.mcp?.(name, "*") ?? []);
  const needed = [...granted, ...(resource.skills?.length ? ["skill"] : [])];
  const denied = [...new Set([...Object.values(tools.names).flat(), ...servers])].filter(
    (name) => !needed.includes(name),
  );
  const single = granted.filter((name) =>
    denied.some((server) => server.endsWith("*") && name.startsWith(server.slice(0, -1))),
  );
  return {
    permission: Object.fromEntries([
      ...denied.map((name) => [name, "deny"]),
      ...single.map((name) => [name, decisionOn(name, input)]),
    ]),
  };
}

const restrictions = toolFields(tools, permission);

/** `permission: { edit: deny }` and the older `tools: { edit: false }` both take a tool away. */
function deniedIn(keys: Record<string, unknown>): string[] | undefined {
  const rules = Object.entries({ ...Object(keys.tools), ...Object(keys.permission) });
  const denied = rules.flatMap(([name, rule]) => (rule === "deny" || rule === false ? [name] : []));
  const names = languageNames(
    denied.filter((name) => name !== "*"),
    tools,
  );
  return names.length > 0 ? [...names, ...(names.includes("Edit") ? ["Write"] : [])] : undefined;
}

// An unknown key would be sent to the model's provider, and a mistyped one would stop the project from loading.
export const agentFields: Fields<Agent> = {
  description: "description",
  model: modelField("model", models),
  "max-turns": positive("steps"),
  color: {
    key: "color",
    write: (color, spot) => (COLOR.test(color) ? color : spot.drop(color, "It takes #rrggbb or a theme colour.")),
  },
  "user-invocable": { key: "hidden", write: (invocable) => !invocable, read: (hidden) => !hidden },
  ...restrictions,
  "disallowed-tools": { ...(restrictions["disallowed-tools"] as object), read: (_, keys) => deniedIn(keys) },
  skills: SKILLS_BY_NAME,
};

export const commandFields: Fields<Command> = {
  description: "description",
  agent: "agent",
  model: modelField("model", models),
};
