import {
  checkNative,
  claimsIn,
  type Fields,
  type Output,
  type Rendering,
  type Settings,
  type SharedFile,
  shapes,
  spotOf,
  writeFields,
} from "@xcaf/adapter-kit";
import { hookOutputs } from "./hooks.js";
import { mcpOutputs } from "./mcp.js";
import { cliPermissions, editorAllowlists } from "./permissions.js";

export const settingsFields: Fields<Settings> = {
  permissions: { key: "permissions", write: cliPermissions },
};

const settingsShape = shapes.keys({ permissions: shapes.keys({ "allow deny": shapes.texts }) });

const EDITOR_FILE: SharedFile = {
  path: ".cursor/permissions.json",
  format: "jsonc",
  needs: "In Cursor's editor, each list in .cursor/permissions.json takes the place of the one in your settings.",
};

function settingsOutputs(cliFile: SharedFile, settings: Settings, rendering: Rendering): Output[] {
  checkNative(settingsShape, "Its CLI may refuse the file.", spotOf(rendering, settings));
  // `output` names another place for the CLI's file only.
  const forEditor = claimsIn(EDITOR_FILE, "settings", editorAllowlists(settings, rendering), settings);
  return [
    claimsIn(cliFile, "settings", writeFields(settingsFields, settings, rendering), settings),
    { ...forEditor, path: EDITOR_FILE.path },
  ];
}

export function configOutputs(rendering: Rendering): Output[] {
  const { scope, settings } = rendering.input;
  const isGlobal = scope === "global";
  const seed = { ...(isGlobal && { version: 1, editor: { vimMode: false } }), permissions: { allow: [], deny: [] } };
  const cliFile: SharedFile = { path: isGlobal ? ".cursor/cli-config.json" : ".cursor/cli.json", format: "json", seed };
  return [
    ...(settings ? settingsOutputs(cliFile, settings, rendering) : []),
    ...mcpOutputs(rendering),
    ...hookOutputs(rendering),
  ];
}
