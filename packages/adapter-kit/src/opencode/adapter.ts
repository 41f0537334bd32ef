import { type Adapter, type Command, defineAdapter, type Output } from "@xcaf/core";
import { supportsOf, writeFields } from "../render/fields.js";
import { fileOf } from "../render/files.js";
import { markdown } from "../render/frontmatter.js";
import { type Rendering, renderParts } from "../render/notes.js";
import { commandPrompt } from "../render/prompts.js";
import { promptOf, skillFiles, standardSkillFields } from "../render/skills.js";
import { configOutputs, settingsFields } from "./config.js";
import { agentFields, commandFields } from "./fields.js";
import { hookOutputs, hookSupport } from "./hooks.js";
import { globalLayoutOf, homeVariablesOf, layoutOf } from "./layout.js";
import { mcpDialect } from "./mcp.js";
import type { OpenCodeMember } from "./member.js";
import { promptSyntax } from "./prompts.js";
import { relayOf, relayOutputs } from "./relay.js";

function markdownFiles(rendering: Rendering, { id }: OpenCodeMember): Output[] {
  const { folder, agents, commands, placements } = rendering.input;
  // A fork's own dialect is OpenCode's under another name.
  const syntaxFor = ({ dialect }: Command) => (dialect === id ? { ...promptSyntax, id } : promptSyntax);
  return [
    ...agents.map((agent) => {
      const header = { mode: "subagent", ...writeFields(agentFields, agent, rendering) };
      return fileOf(agent, "agent", `${folder}/agents/${agent.name}.md`, markdown(header, promptOf(agent)));
    }),
    ...commands.map((command) =>
      fileOf(
        command,
        "command",
        `${folder}/commands/${command.name}.md`,
        markdown(writeFields(commandFields, command, rendering), commandPrompt(rendering, command, syntaxFor(command))),
      ),
    ),
    // A header would reach the model as text.
    ...placements.map(({ path, surface, resource, body }) => fileOf(resource, surface, path, `${body}\n`)),
    // A skill that the user types is expanded like a command, so its positions count from 1 there.
    ...skillFiles(rendering, standardSkillFields, { folder: `${folder}/skills`, fills: ["arguments"] }),
  ];
}

/** The whole adapter for OpenCode, or for a fork of it. */
export function openCodeAdapter(member: OpenCodeMember): Adapter {
  const { id, label, boundary, differences } = member;
  const familyParts = [markdownFiles, configOutputs, hookOutputs, relayOutputs].map(
    (part) => (rendering: Rendering) => part(rendering, member),
  );
  return defineAdapter({
    contract: 1,
    id,
    label,
    supports: {
      ...supportsOf({
        agent: agentFields,
        skill: standardSkillFields,
        command: commandFields,
        mcp: mcpDialect.fields,
        settings: settingsFields,
      }),
      ...hookSupport,
    },
    boundary,
    layout: layoutOf(member),
    globalLayout: globalLayoutOf(member),
    homeVariables: homeVariablesOf(member),
    relay: relayOf(member),
    reader: async () => ({ default: await (await import("./reader.js")).readerOf(member) }),
    runtime: async () => ({ default: (await import("./runtime.js")).runtimeOf(member) }),
    render: renderParts(label, [...familyParts, ...(differences?.parts ?? [])]),
  });
}
