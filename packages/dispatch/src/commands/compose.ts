import { resolve } from "node:path";
import { type Agent, type Diagnostic, subagentHolds } from "@xcaf/core";
import {
  asMeasured,
  escapeTokens,
  getOwn,
  hasSubagents,
  isPersonal,
  labelOf,
  manifestText,
  nameFault,
  PERSONAL_FOLDER,
  projectProblems,
} from "@xcaf/core/internal";
import type { WorkspaceOptions } from "@xcaf/workspace";
import {
  compileApplied,
  diagnosticsOf,
  openWorkspace,
  refreshRelay,
  SourceChanges,
  Stop,
  savedBoundary,
  type Workspace,
  whyNoScopes,
} from "@xcaf/workspace/internal";
import { agentOf } from "../brief/agent.js";
import { type Brief, type BriefKeys, briefFrom, briefsOf, withKeys } from "../brief/brief.js";
import { fixedPartOf, lint } from "../brief/lint.js";
import { draftOf, promptFrom } from "../brief/prompt.js";
import { chooseTarget } from "../brief/target.js";
import { dispatchProblems, invalidRequest } from "../diagnostics/problems.js";
import { type AwaitOptions, awaitEarlier } from "../launch/await-earlier.js";

export interface ComposeOptions extends Omit<WorkspaceOptions, "global">, AwaitOptions {
  /** Left out, `keys` are the whole brief. */
  brief?: string;
  /** They take the place of the brief's own. */
  keys?: BriefKeys;
  /** The brief's inputs. */
  set?: Record<string, string>;
  /** Left out, that of the session whose shell this is, or else the project's first. */
  target?: string;
  /** Write it as the source of an agent with the brief's name. */
  asAgent?: boolean;
}

export interface ComposeResult {
  ok: boolean;
  prompt: string;
  target: string;
  /** The agent to hand it to. */
  agent?: string;
  /** The texts that are pasted into the prompt since the subagent would lack them, and those that it has anyway. */
  included: string[];
  leftOut: string[];
  /** Set where the relay is known to run, and gives the blueprint. `prompt` already begins with `firstLine`. */
  marker?: { blueprint: string; firstLine?: string; taskSuffix?: string };
  /** With `asAgent`, the source that was written. */
  written?: string;
  diagnostics: Diagnostic[];
}

async function writeAgent(
  workspace: Workspace,
  brief: Brief,
  base: Agent | undefined,
  prompt: string,
): Promise<string> {
  const { name, description = brief.task?.split("\n")[0], budget, blueprint } = brief;
  if (brief.agent === name)
    throw new Stop(
      projectProblems.DEFINED_TWICE(
        brief.origin.at(["name"]),
        `The agent "${name}"`,
        base?.origin.files[0] ?? "the runtime",
      ),
    );
  const inherited = {
    model: base?.model,
    readonly: base?.readonly,
    skills: base?.skills,
    "disallowed-tools": base?.["disallowed-tools"],
  };
  const keys = {
    description,
    ...inherited,
    tools: budget?.tools ?? base?.tools,
    "max-turns": budget?.turns ?? base?.["max-turns"],
    blueprint,
  };
  // The agent has the text of both, and names the blueprint.
  const parts = [brief, base, workspace.project.blueprints.get(blueprint ?? "")];
  const folder = parts.some((part) => part && isPersonal(part)) ? PERSONAL_FOLDER : "xcaf";
  const path = `${folder}/agents/${name}/agent.xcaf`;
  const changes = new SourceChanges(workspace);
  changes.add({
    path,
    content: manifestText({ kind: "agent", version: "1.0", name, ...escapeTokens(keys) }, escapeTokens(prompt)),
  });
  await changes.commit({ command: "compose" });
  return path;
}

/** False if the relay's data cannot be updated, as in a read-only checkout. The prompt then carries the text itself. */
async function tryRefreshRelay(workspace: Workspace, options: ComposeOptions): Promise<boolean> {
  try {
    await refreshRelay(workspace, options);
    return true;
  } catch (error) {
    // `diagnosticsOf` throws again unless it knows the error, so a bug is not hidden.
    return diagnosticsOf(error).length === 0;
  }
}

function briefToCompose(workspace: Workspace, { brief: name, keys, set, asAgent }: ComposeOptions): Brief {
  if (!name && !keys?.task) throw invalidRequest("There is nothing to compose.", "Name a brief, or pass --task.");
  const missing = asAgent ? (input: string) => `<the ${input} that you are given>` : undefined;
  const [written = briefFrom({})] = briefsOf(workspace, name ? [name] : [], set, missing);
  const brief = withKeys(written, keys);
  const fault = asAgent && (brief.name ? nameFault("agent", brief.name) : "it is empty");
  if (fault) throw invalidRequest(`"${brief.name}" cannot be the agent's name: ${fault}.`, "Pass one with --name.");
  return brief;
}

/** A brief as the prompt for a runtime's own subagent tool, in the session that is running now. */
export async function compose(options: ComposeOptions): Promise<ComposeResult> {
  const { asAgent = false } = options;
  try {
    const workspace = await openWorkspace(options);
    const { fs, root } = workspace;
    const brief = briefToCompose(workspace, options);
    const { target, session } = await chooseTarget(workspace, options.target, brief.blueprint);
    const applied = await compileApplied(workspace, target, options);
    const wanted = brief.blueprint
      ? await compileApplied(workspace, target, { ...options, blueprint: brief.blueprint })
      : applied;
    const { adapter } = applied;
    const agent = agentOf(brief, wanted);

    const boundary = savedBoundary(workspace, target) ?? adapter.boundary;
    const isFresh = await tryRefreshRelay(workspace, options);
    const isUnreached = session?.fault?.code === "RELAY_NOT_RUN";
    const { blueprint } = brief;
    const canMark = blueprint && !asAgent && isFresh && !whyNoScopes(applied, workspace);
    const spellings = canMark ? session?.marker(blueprint) : undefined;
    const marker = blueprint && spellings ? { blueprint, ...spellings } : undefined;
    const ledger = asMeasured(
      { ...applied.ledger, relayed: applied.ledger.relayed && !isUnreached },
      adapter.boundary,
      boundary,
    );
    const holds = subagentHolds(ledger, brief.agent ?? Object.keys(boundary.subagents?.builtIn ?? {})[0] ?? "");
    // An agent with a blueprint of its own is meant to have no other.
    const texts =
      asAgent || (agent?.blueprint && !brief.blueprint)
        ? []
        : wanted.ledger.texts.filter(({ always, text }) => always && text !== "");
    const isHeld = ({ text }: { text: string }) => Boolean(marker) || holds.some((held) => held.text.includes(text));
    const carried = texts.filter((text) => !isHeld(text));
    const heldFiles = ledger.texts.filter(isHeld).flatMap(({ files }) => files);
    const earlier = await awaitEarlier(asAgent ? { ...brief, needs: [] } : brief, workspace, options);
    const draft = draftOf(brief, { carried, heldFiles, agentPrompt: asAgent ? agent?.body : undefined });
    const task = promptFrom(draft, earlier.slices);
    const prompt = marker?.firstLine ? `${marker.firstLine}\n\n${task}` : task;

    const holdsTrait = (name: string) => getOwn(boundary.traits, name)?.holds === true;
    const { tools, turns = 0 } = brief.budget ?? {};
    const enforces = {
      tools:
        holdsTrait("tools-replace-inheritance") && (asAgent || agent?.tools?.every((tool) => tools?.includes(tool))),
      turns:
        holdsTrait("max-turns-is-a-ceiling") &&
        (asAgent || (agent?.["max-turns"] ?? Number.POSITIVE_INFINITY) <= turns),
    };
    const hasFile = (path: string) =>
      fs.statSync(resolve(root, fixedPartOf(path)), { throwIfNoEntry: false }) !== undefined;
    const diagnostics = lint(brief, {
      how: `The subagent tool of ${labelOf(adapter)}`,
      enforces,
      hasFile,
      hasHistory: brief.context === "fork",
    });
    diagnostics.push(...earlier.diagnostics);
    if (!hasSubagents(boundary))
      diagnostics.push(dispatchProblems.NO_SUBAGENT_TOOL(undefined, labelOf(adapter), target));
    else if (agent && !asAgent && !getOwn(ledger.subagents, agent.name))
      diagnostics.push(dispatchProblems.AGENT_NOT_APPLIED(brief.origin.at(["agent"]), agent.name));
    if (marker?.taskSuffix)
      diagnostics.push(dispatchProblems.MARKER_IN_TASK_NAME(undefined, labelOf(adapter), marker.taskSuffix));
    const [included, leftOut] = [carried, texts.filter(isHeld)].map((some) => some.map(({ id }) => id)) as [
      string[],
      string[],
    ];
    const written = asAgent ? await writeAgent(workspace, brief, agent, prompt) : undefined;
    return { ok: true, prompt, target, agent: brief.agent, included, leftOut, marker, written, diagnostics };
  } catch (error) {
    return {
      ok: false,
      prompt: "",
      target: options.target ?? "",
      included: [],
      leftOut: [],
      diagnostics: diagnosticsOf(error),
    };
  }
}
