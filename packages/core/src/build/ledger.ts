import type { Start } from "@xcaf/relay/internal";
import { isLocked, type TextSurface } from "../adapter/boundary.js";
import type { Rendered } from "../adapter/contract.js";
import type { LoadedCopy } from "../layout/arrange.js";
import type { LayoutTarget } from "../layout/target.js";
import { isAlwaysOn, withScope } from "../layout/texts.js";
import { describe } from "../model/kinds.js";
import { restrictionsOf } from "../selection/restrictions.js";
import type { Selection } from "../selection/types.js";
import { getOwn, groupBy, mapValues, unique } from "../util/collections.js";
import type { WordingIn } from "./layout-targets.js";
import { messageText, type Target } from "./target.js";

export interface LedgerText {
  /** Such as `rule "style"`. */
  id: string;
  text: string;
  sources: string[];
}

interface LedgerAgent {
  start: Start;
  /** It has a blueprint of its own, so the relay sends it nothing. */
  passedBy?: boolean;
  /** The name of that blueprint. */
  blueprint?: string;
  definition?: LedgerText;
  /** The skills that it starts with. */
  preloads: LedgerText[];
  /** The index of its memory. */
  memory?: LedgerText[];
}

/** For one target: each text, the files that it is loaded from, and what each kind of subagent starts with. */
export interface Ledger {
  target: string;
  /** Whether the relay is installed. */
  relayed: boolean;
  /** The relay's text is in the first request of the project's own agents only. Others get it later. */
  relaysLateToOthers?: boolean;
  /**
   * `files` are those that the runtime loads it from. `always`: it is loaded at the start, whatever files are
   * opened. `locked`: a running session does not see it change. `inFile`: how it reads in the first of those, if its
   * links or imports make that differ from `text`, which is how the relay sends it.
   */
  texts: (LedgerText & { surface: TextSurface; inFile?: string; files: string[]; always: boolean; locked: boolean })[];
  /** What the settings and hooks forbid, in words. */
  restrictions: string[];
  /** The project's agents and the runtime's built-in ones. */
  subagents: Record<string, LedgerAgent>;
  /** For an agent that is not among those. */
  otherSubagents: Start;
}

export function ledgerOf(
  layoutTarget: LayoutTarget & Target,
  loaded: Map<string, LoadedCopy[]>,
  selection: Selection,
  {
    agentsStartWith,
    relayed,
    wordingIn,
  }: Pick<Rendered, "agentsStartWith"> & { relayed: boolean; wordingIn: WordingIn },
): Ledger {
  const { id: target, boundary, supports, relay } = layoutTarget.adapter;
  const otherSubagents = boundary.subagents?.custom.startsWith ?? "nothing";
  const textOf = (resource: Selection["agents" | "skills" | "memory"][number]): LedgerText => ({
    id: describe(resource),
    text: resource.body,
    sources: resource.origin.files,
  });
  const skills = new Map(selection.skills.map((skill) => [skill.name, skill]));
  const memoryOf = groupBy(selection.memory, ({ name }) => name.split("/")[0] ?? "");
  const agents = selection.agents.map((agent) => {
    const named = supports["agent.skills"] === "native" ? (agent.skills ?? []) : [];
    const preloads = named
      .flatMap((name) => skills.get(name) ?? [])
      .filter((skill) => !skill["disable-model-invocation"]);
    const start = getOwn(agentsStartWith, agent.name) ?? otherSubagents;
    const memory = (memoryOf.get(agent.name) ?? []).map((entry) => ({
      ...textOf(entry),
      text: entry.description ?? entry.name,
    }));

    const texts = { definition: textOf(agent), preloads: preloads.map(textOf), memory };
    return [agent.name, { start, passedBy: Boolean(agent.blueprint), blueprint: agent.blueprint, ...texts }];
  });
  const builtIn = mapValues(boundary.subagents?.builtIn ?? {}, ({ startsWith }) => ({
    start: startsWith,
    preloads: [],
  }));
  return {
    target,
    relayed,
    ...(relay?.placeholder && { relaysLateToOthers: true }),
    texts: layoutTarget.texts.map(({ id, key, surface, resource, referring }) => {
      const copies = (loaded.get(id) ?? []).filter(({ placed }) => placed.text.key === key);
      const surfaces = [surface, ...copies.map(({ placed }) => placed.as)];
      const text = messageText(resource, layoutTarget);
      const whole = copies.find(({ placed }) => !placed.isImportsOnly);
      const inFile = whole && referring && withScope({ ...resource, body: wordingIn(resource, whole.file.path).text });
      return {
        id,
        surface,
        text,
        ...(inFile && inFile !== text && { inFile }),
        sources: resource.origin.files,
        files: unique(copies.map(({ file }) => file.names.get(target) ?? file.path)),
        always: surfaces.some(isAlwaysOn),
        locked: surfaces.some((each) => isLocked(boundary, each)),
      };
    }),
    restrictions: restrictionsOf(selection),
    subagents: { ...builtIn, ...Object.fromEntries(agents) },
    otherSubagents,
  };
}
