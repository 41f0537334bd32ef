import type { Load, RenderInput } from "@xcaf/adapter-kit";
import { openCodeAdapter } from "@xcaf/adapter-kit/opencode";
import boundary from "../boundary.json" with { type: "json" };
import { checkAgentNames, checkReferences } from "./checks.js";
import { servers } from "./servers.js";

const OPENCODE_CONFIGS = ["opencode.json", "opencode.jsonc"];
const OPENCODE_RULES = ".opencode/rules/**/*.md";

const skills: Load = { path: "{.kilo,.kilocode,.config/kilo,.claude,.agents}/skills/*/SKILL.md", once: "name" };
const foundRules: Load = { path: "{.kilo,.kilocode}/rules/*.md" };

/**
 * Kilo finds OpenCode's rules through opencode.json, and so gets no copy of them. But it skips that file if a server
 * there takes a variable, so its own config lists them too. It loads a file once, however often that is listed.
 */
function instructions({ scope, hasCompany, otherTargets, switchable, contexts, rules }: RenderInput): string[] {
  const isBesideOpenCode = scope === "project" && (otherTargets?.includes("opencode") ?? hasCompany);
  const mayLackOwnFile = switchable || [...contexts, ...rules].some((text) => !text["imported-from"]?.kilo);
  return isBesideOpenCode && mayLackOwnFile ? [OPENCODE_RULES] : [];
}

export default openCodeAdapter({
  id: "kilo",
  label: "Kilo",
  bin: "kilo",
  variable: "KILO",
  folder: ".kilo",
  userFolder: "kilo",
  config: {
    schema: "https://app.kilo.ai/config.json",
    // Kilo merges opencode.json over a kilo.json beside it, and the files in its folder over both.
    path: ".kilo/kilo.jsonc",
    personal: ".kilo/kilo.json",
    all: [".kilo/", "", ".kilocode/"].flatMap((folder) => [`${folder}kilo.jsonc`, `${folder}kilo.json`]),
    borrowed: OPENCODE_CONFIGS,
  },
  loads: [
    { path: ["AGENTS.md", "{dir}/AGENTS.md"] },
    { path: ["CLAUDE.md", "{dir}/CLAUDE.md"], unless: ["AGENTS.md"] },
    { path: ["CONTEXT.md", "{dir}/CONTEXT.md"], unless: ["AGENTS.md", "CLAUDE.md"] },
    { path: [".kilocoderules", OPENCODE_RULES] },
    foundRules,
    skills,
    { path: OPENCODE_CONFIGS, once: "name", merges: true },
  ],
  userLoads: [{ path: ".claude/CLAUDE.md", unless: ["/.config/kilo/AGENTS.md"] }, foundRules, skills],
  boundary,
  differences: {
    olderFolders: [".kilocode"],
    findsRules: true,
    loadsMainCheckout: true,
    asksBeforeCommands: true,
    alsoSets: ["OPENCODE"],
    onWrongSetting: "Kilo will skip the whole file, with its deny rules.",
    tools: { background_process: { name: "Bash" }, send_file: { name: "Read", input: { file_path: "path" } } },
    scriptedEnv: { KILO_TELEMETRY_LEVEL: "off", KILO_NO_DAEMON: "1" },
    instructions,
    servers,
    parts: [checkReferences, checkAgentNames],
    reader: () => import("./reader.js"),
  },
});
