import {
  claimsIn,
  commandPrefix,
  type Fields,
  type Output,
  type Rendering,
  type Settings,
  type SharedFile,
  type Tool,
  translatePermissions,
  writeFields,
} from "@xcaf/adapter-kit";
import { hookOutputs } from "./hooks.js";
import { mcpOutputs } from "./mcp.js";

const FILE_TOOLS: Record<string, string | undefined> = {
  Read: "Read",
  Edit: "Write",
  Write: "Write",
  MultiEdit: "Write",
};

function entryFor({ name, pattern, mcp }: Tool): string | undefined {
  if (mcp) return `Mcp(${mcp.server}:${mcp.tool ?? "*"})`;
  if (name === "WebFetch") return `WebFetch(${pattern?.replace(/^domain:/, "") ?? "*"})`;
  if (name !== "Bash") return FILE_TOOLS[name] && `${FILE_TOOLS[name]}(${pattern?.replace(/^\.\//, "") ?? "**"})`;
  const [command, ...words] = (pattern ? commandPrefix(pattern) : "*")?.split(/ +/) ?? [];
  const isOpen = /\*$/.test(pattern ?? "");
  return command && `Shell(${command}${words.length > 0 ? `:${words.join(" ")}${isOpen ? "*" : ""}` : ""})`;
}

export const settingsFields: Fields<Settings> = {
  permissions: {
    key: "permissions",
    write(permissions, spot) {
      const translate = (tool: Tool, decision: string) => {
        const entry = decision === "ask" ? undefined : entryFor(tool);
        return entry === undefined ? undefined : { decision, entry };
      };
      const rules = translatePermissions(permissions, translate, spot);
      const named = (wanted: string) => rules.filter(({ decision }) => decision === wanted).map(({ entry }) => entry);
      if (named("deny").length > 0) spot.below("deny").unenforced("Only its CLI reads deny rules; the IDE has none.");
      return { allow: named("allow"), deny: named("deny") };
    },
  },
};

export function configOutputs(rendering: Rendering): Output[] {
  const { scope, settings } = rendering.input;
  const isGlobal = scope === "global";
  const seed = { ...(isGlobal && { version: 1, editor: { vimMode: false } }), permissions: { allow: [], deny: [] } };
  const cliFile: SharedFile = { path: isGlobal ? ".cursor/cli-config.json" : ".cursor/cli.json", format: "json", seed };
  return [
    ...(settings ? [claimsIn(cliFile, "settings", writeFields(settingsFields, settings, rendering), settings)] : []),
    ...mcpOutputs(rendering),
    ...hookOutputs(rendering),
  ];
}
