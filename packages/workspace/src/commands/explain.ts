import type { Boundary, Diagnostic, Holding, Ledger } from "@xcaf/core";
import {
  describe,
  estimateTokens,
  getOwn,
  hasSubagents,
  holdingsUnder,
  isPersonal,
  labelOf,
  resourcesIn,
  unique,
} from "@xcaf/core/internal";
import { diagnosticsOf, Stop, workspaceProblems } from "../diagnostics/problems.js";
import { scopeProblems } from "../diagnostics/scopes.js";
import type { WorkspaceOptions } from "../disk/host.js";
import { askedTargets } from "../request/targets.js";
import { namedSession } from "../sessions/records.js";
import { openWorkspace } from "../sources/open.js";
import { type ExplainScope, type ScopeView, viewOf } from "./explain-scopes.js";

export interface ExplainOptions extends WorkspaceOptions {
  /** One of the project's agents, or one that the runtime has built in. */
  agent: string;
  /** Left out, the one that the session has chosen, or else the one that is applied. */
  blueprint?: string;
  /** How `blueprint` is given: by a marker, `use`, `start` or, if this is left out, an apply. */
  scope?: ExplainScope;
  /** A session's id, or the start of it. Left out, the session whose shell this is, if any. */
  session?: string;
  /** The blueprint that the session began with. Left out, the same one. */
  startedUnder?: string;
  targets?: string[];
  varFile?: string;
}

export interface Explanation {
  target: string;
  label: string;
  blueprint?: string;
  scope: ExplainScope;
  /** Each piece of the project's text that is in the subagent's first request. */
  holds: (Holding & { tokens: number })[];
  tokens: number;
  /** The project's other texts: `on-demand` ones arrive when a file is read or the model asks, and the rest never. */
  lacks: { id: string; sources: string[]; arrives: "on-demand" | "never" }[];
  /** The skills that it can load. */
  skills: string[];
  /** The pack of each resource that comes from one, by an id such as `rule "style"`. */
  packs?: Record<string, string>;
  /** The ids of the resources that are written in `xcaf.local/`. */
  personal?: string[];
  /** As its manifest has them. With no `granted`, it has its parent's. Left out for a built-in agent. */
  tools?: { granted?: string[]; denied: string[]; readonly: boolean; unenforced: string[] };
  /** What its parent has and it does not, by the names of boundary.json's `crosses`. */
  doesNotCross: string[];
  /** The least sure of the boundary's entries that this rests on. */
  evidence: "measured" | "documented" | "unknown";
}

export interface ExplainResult {
  ok: boolean;
  agent: string;
  targets: Explanation[];
  diagnostics: Diagnostic[];
}

/** The boundary has these for a subagent with no relay. `holds` and `lacks` already answer them for this agent. */
const ANSWERED_BY_LEDGER = /^(root-instructions|always-on-rules|preloaded-skills|agent-memory)/;

function evidenceOf({ subagents, surfaces }: Boundary, agent: string, isBuiltIn: boolean): Explanation["evidence"] {
  const kinds = [isBuiltIn ? getOwn(subagents?.builtIn, agent) : subagents?.custom, surfaces.context?.subagent].map(
    (entry) => entry?.evidence ?? "unknown",
  );
  if (kinds.every((kind) => kind === "measured")) return "measured";
  return kinds.every((kind) => kind === "measured" || kind === "documented") ? "documented" : "unknown";
}

function describeAgent(agent: string, { ledger, atStart, chosen, compiled, boundary }: ScopeView) {
  const { selection, unenforced } = compiled;
  const { start, definition, passedBy } = getOwn(ledger.subagents, agent) ?? {};
  const written = selection.agents.find(({ name }) => name === agent);
  const tools = written && {
    granted: written.tools,
    denied: written["disallowed-tools"] ?? [],
    readonly: written.readonly ?? false,
  };
  const listed = selection.skills.filter((skill) => !skill["disable-model-invocation"]).map(({ name }) => name);
  const holds = holdingsUnder(ledger, agent, atStart, chosen).map((text) => ({
    ...text,
    tokens: estimateTokens(text.text),
  }));
  const isHeld = ({ id, text }: Ledger["texts"][number]) =>
    holds.some((held) => held.id === id && !held.stale) || (passedBy && definition?.text.includes(text));
  const warnings = unenforced.filter(({ resource }) => resource.kind === "agent" && resource.name === agent);
  const canLoadSkills = (tools?.granted ?? (tools?.readonly ? [] : ["*"])).some((tool) =>
    ["*", "Skill"].includes(tool),
  );
  const stays = Object.entries(boundary.crosses ?? {}).filter(
    ([name, { crosses }]) => crosses === false && !ANSWERED_BY_LEDGER.test(name),
  );
  const ofPacks = resourcesIn(selection).flatMap((each) =>
    each.origin.pack ? [[describe(each), each.origin.pack]] : [],
  );
  const personal = resourcesIn(selection).filter(isPersonal).map(describe);
  return {
    personal: personal.length > 0 ? personal : undefined,
    packs: ofPacks.length > 0 ? Object.fromEntries(ofPacks) : undefined,
    holds,
    tokens: holds.reduce((sum, { tokens }) => sum + tokens, 0),
    lacks: (chosen ?? ledger).texts
      .filter((text) => text.text !== "" && !isHeld(text))
      .map(({ id, sources, always }) => ({
        id,
        sources,
        arrives: always ? ("never" as const) : ("on-demand" as const),
      })),
    skills: canLoadSkills && !tools?.denied.includes("Skill") ? listed : [],
    tools: tools && { ...tools, unenforced: unique(warnings.map(({ message }) => message)) },
    doesNotCross: start === "parent" ? [] : stays.map(([name]) => name),
    evidence: evidenceOf(boundary, agent, !definition),
  };
}

function explanationOf(agent: string, view: ScopeView): Explanation {
  const { compiled, blueprint, scope } = view;
  const { adapter } = compiled;
  return { target: adapter.id, label: labelOf(adapter), blueprint, scope, ...describeAgent(agent, view) };
}

const withoutSubagents = ({ compiled: { adapter } }: ScopeView): Diagnostic => ({
  ...scopeProblems.NO_SUBAGENTS(undefined, labelOf(adapter), "there is none to explain"),
  target: adapter.id,
});

/** What a subagent will start with on each target, worked out from the sources and the boundary. It runs nothing. */
export async function explain(options: ExplainOptions): Promise<ExplainResult> {
  const { agent, blueprint } = options;
  try {
    const workspace = await openWorkspace(options);
    const session = options.session ? namedSession(workspace, options.session) : undefined;
    const ids = askedTargets(workspace, session ? [session.target] : options.targets, blueprint);
    if (ids.length === 0)
      throw new Stop(workspaceProblems.NO_TARGETS(workspace.project.manifest.origin?.at(["targets"])));
    const views: ScopeView[] = [];
    for (const id of ids) views.push(await viewOf(workspace, id, options));
    if (!views.some(({ boundary }) => hasSubagents(boundary))) throw new Stop(...views.map(withoutSubagents));
    const targets = views
      .filter(({ ledger }) => getOwn(ledger.subagents, agent))
      .map((view) => explanationOf(agent, view));
    if (targets.length > 0) return { ok: true, agent, targets, diagnostics: [] };
    const known = unique(views.flatMap(({ ledger }) => Object.keys(ledger.subagents)));
    const where = `${blueprint ? `the blueprint "${blueprint}"` : "what is applied"}, for ${ids.join(", ")}`;
    throw new Stop(workspaceProblems.AGENT_UNKNOWN(undefined, agent, where, known));
  } catch (error) {
    return { ok: false, agent, targets: [], diagnostics: diagnosticsOf(error) };
  }
}
