// What the shared wire tests have to know of each real runtime. A file in facts/ has only what differs from `USUAL`.
import claude from "./facts/claude.js";
import cline from "./facts/cline.js";
import codex from "./facts/codex.js";
import copilot from "./facts/copilot.js";
import gemini from "./facts/gemini.js";
import kilo from "./facts/kilo.js";
import opencode from "./facts/opencode.js";
import pi from "./facts/pi.js";
import qwen from "./facts/qwen.js";

/** The groups of shared tests. One that ends in `-logic` tests xcaf more than it tests the adapter. */
const SUITES = [
  ...["probe", "loading", "verify", "global", "gitignore", "references", "translation", "permissions"],
  ...["packs", "plugin-packs", "personal", "personal-logic", "guards", "guard-failures", "overlay-guards"],
  ...["scopes", "scopes-logic", "switch", "switch-logic", "start", "start-logic", "subfolder"],
  ...["dispatch", "dispatch-logic", "denials", "activity", "tool-budget", "subagents", "transcripts", "corpus"],
];

const USUAL = {
  /** The suites that it is left out of, since it lacks what they test or has a test of its own for that. */
  skips: [],
  /** The suites that it runs only if `XCAF_ONLY_RUNTIMES` names it, since it starts slowly and they add little. */
  onRequest: [],
  /** Variables that keep it from starting itself a second time. `xcaf probe` and `xcaf verify` go without them. */
  quickStartEnv: {},
  /** Tool calls that the probe never makes: `write(path)`, `search()`, `fetch(url)` and `mcpTool(server, tool)`,
   * which is a name. `mcp(server, tool)` is the whole call, where that takes more. */
  calls: {},
  /** Flags without which a scripted session may not write, search or call the server `my-db`. */
  toolArgs: [],
  /** The scripted session's flags that approve calls: those that also answer an `ask` rule, and all of them. */
  answersAsk: undefined,
  approvesCalls: undefined,
  /** Without those flags: what makes it ask where no rule decides, what then allows every call, and what approves its servers. */
  asksArgs: [],
  allowsArgs: [],
  approveServersArgs: undefined,
  /** Whether a hook can change a call's input. If not, such a call is refused. */
  changesInput: true,
  /** Whether a built-in agent gets the relay's text only after its first request. */
  relaysLateToBuiltIns: false,
  /** What it makes of a hook's text. */
  asRelayed: (text) => text,
  /** Lines of stderr that it prints whatever its config is. */
  notices: undefined,
  /** Whether it would ask before a call that no rule allows. If not, `allow` has nothing to lift. */
  asksBeforeCalls: true,
  /** A probe has to find more than this. With no subagents, or no resume, there is less to find. */
  leastFindings: 50,
  hasSubagents: true,
  hasMarkers: true,
  canNest: false,
  /** Whether a headless run can go on with an earlier session. */
  canResume: true,
  /** Whether a headless run ends with its turn, though a Stop hook sends the agent back. */
  endsWithTurn: false,
  /** What a spawn's input needs to run in the background, if it can. */
  inBackground: undefined,
  /** The commands that drop a conversation's history. */
  resets: [],
  /** Whether it ignores a project's config until the user trusts the folder. */
  needsTrust: true,
  runsHooksWithoutDialect: true,
  /** Whether it runs OpenCode's plugins and has its permission rules. */
  isLikeOpenCode: false,
  /** Whether it loads a subfolder's context when it reads a file there. If not, it gets that text up front. */
  loadsNestedContexts: true,
  /** Whether it can be given a personal text in a project whose settings are the team's, and that has no relay. */
  getsPersonalTextsWithoutRelay: true,
  /** What a session lacks if it starts in a subfolder, in the words of subfolder.wire.ts. */
  lacksInSubfolder: [],
  /** What `xcaf start` cannot give it, in the words of start.wire.ts. */
  lacksAtStart: [],
  /** The placeholders that it does not fill in, in the words of translation.wire.ts. */
  lacksPlaceholders: [],
  /** What the user types before a command's name, and whether a headless run expands that. */
  commandPrefix: "/",
  expandsCommandsHeadless: false,
  /** Whether it takes `$NAME` in a server's values for a variable, with no way to escape that. */
  expandsBareVariables: false,
  /** By variable that moves its user-level folder: where the scripted session's own settings have to go in there. */
  homeVariables: {},
  /** The lines that `runs logs` prints in activity.wire.ts, if they are not the usual ones. */
  logLines: undefined,
};

const PARTICULAR = { claude, codex, copilot, gemini, opencode, qwen, kilo, pi, cline };

export const factsOf = (target) => ({ ...USUAL, ...PARTICULAR[target] });

/** Every runtime that can be run. */
export const RUNTIMES = Object.keys(PARTICULAR);

/** The runtimes that run a suite. `XCAF_ONLY_RUNTIMES` narrows them, and adds the suites that they run on request. */
export function runtimesIn(suite) {
  const listed = RUNTIMES.map(factsOf).flatMap(({ skips, onRequest }) => [...skips, ...onRequest]);
  const unknown = [suite, ...listed].find((name) => !SUITES.includes(name));
  if (unknown) throw new Error(`There is no suite "${unknown}".`);
  const requested = process.env.XCAF_ONLY_RUNTIMES?.split(",");
  const isWanted = (id) => (requested ? requested.includes(id) : !factsOf(id).onRequest.includes(suite));
  return RUNTIMES.filter((id) => isWanted(id) && !factsOf(id).skips.includes(suite));
}

/** Matches a request that lists a skill: by its description, its file or, on Cline, its name alone. */
export const listingOf = (name, description) =>
  new RegExp(`${description}|${name}/SKILL\\.md|Available skills: .*\\b${name}\\b`);

/** For `stage.run`: adds flags to a launch. */
export const withArgs = (args) => (launch) => ({ ...launch, args: [...launch.args, ...args] });
