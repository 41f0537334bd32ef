import { createHash } from "node:crypto";
import {
  flag,
  isWithin,
  jsonFile,
  keysLeftOut,
  moveFiles,
  type Overlay,
  type OverlayRequest,
  withFlags,
} from "@xcaf/adapter-kit/runtime";
import { geminiHome } from "./home.js";
import { POLICY_FILE } from "./policies.js";

const SETTINGS = ".gemini/settings.json";
const PREFIX = "xcaf-";

/** `--extensions` turns off all that it does not name, so it has to name those that the user has on in this project. */
function usersExtensions(request: OverlayRequest): string[] {
  const { user, project } = request;
  const folder = `${geminiHome(request.env)}/extensions`;
  const enablement = user.config(`${folder}/extension-enablement.json`);
  function isOn(name: string): boolean {
    const rules: string[] = Object(enablement[name]).overrides ?? [];
    return !rules.findLast((rule) => isWithin(rule.replace(/^!|\*$/g, ""), project))?.startsWith("!");
  }
  return user.namesIn(folder).filter((name) => !name.endsWith(".json") && !name.startsWith(PREFIX) && isOn(name));
}

/** Agents, skills, commands, servers and hooks come only as an extension, which the user has to link once. */
function asExtension(request: OverlayRequest, files: Overlay["files"]) {
  const { blueprint, folder, values, user } = request;
  const { mcpServers, hooks } = values[SETTINGS] ?? {};
  if (files.length === 0 && !mcpServers && !hooks) return { files: [], flags: [], leftOut: [] };
  // All of a user's projects share one list of extensions.
  const name = `${PREFIX}${blueprint.replace(/[^a-zA-Z0-9]+/g, "-")}-${createHash("sha256").update(folder).digest("hex").slice(0, 8)}`;
  const isLinked = user.namesIn(`${geminiHome(request.env)}/extensions`).includes(name);
  const why =
    "It takes them only as an extension, and xcaf writes nothing to your home. In the project, run once: " +
    `gemini extensions link ${JSON.stringify(`${folder}/extension`)}, gemini extensions disable ${name}, ` +
    `and gemini extensions disable ${name} --scope workspace`;
  return {
    files: [
      ...files,
      jsonFile("extension/gemini-extension.json", { name, version: "1.0.0", mcpServers }),
      ...(hooks ? [jsonFile("extension/hooks/hooks.json", { hooks })] : []),
    ],
    flags: isLinked ? [name, ...usersExtensions(request)].flatMap((each) => flag("--extensions", each)) : [],
    leftOut: isLinked ? [] : [{ what: "its own agents, skills, commands, servers and hooks", why }],
  };
}

/** `--policy` takes the place of the configured policies, so it has to name those too. */
function policyFlags(request: OverlayRequest): string[] {
  const { folder, config, user } = request;
  const configured = [user.config(`${geminiHome(request.env)}/settings.json`), config(SETTINGS)].flatMap(
    ({ policyPaths }) => policyPaths ?? [],
  );
  const paths = new Set(["~/.gemini/policies", ...configured.map(String), `${folder}/policy.toml`]);
  return [...paths].flatMap((path) => flag("--policy", path));
}

export function overlay(request: OverlayRequest): Overlay {
  const { args, files, values } = request;
  const policy = files.find(({ path }) => path === POLICY_FILE);
  const folders = { agents: "extension/agents", skills: "extension/skills", commands: "extension/commands" };
  const moved = moveFiles(
    files.filter((file) => file !== policy),
    folders,
  );
  const extension = asExtension(request, moved.files);
  const hasOwnModel = args.some((arg) => /^(-m|--model)(=|$)/.test(arg));
  return {
    files: [...extension.files, ...(policy ? [{ ...policy, path: "policy.toml" }] : [])],
    args: withFlags(args, [
      ...extension.flags,
      ...(policy ? policyFlags(request) : []),
      ...flag("--model", !hasOwnModel && Object(values[SETTINGS]?.model).name),
    ]),
    leftOut: [
      ...moved.leftOut,
      ...extension.leftOut,
      ...keysLeftOut(values, { [SETTINGS]: ["mcpServers", "hooks", "model", "policyPaths"] }),
    ],
  };
}
