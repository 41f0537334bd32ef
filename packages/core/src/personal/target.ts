// What one target gets of the team's build and the personal one together, and what it does not.
import { labelOf } from "../adapter/contract.js";
import type { Ledger } from "../build/ledger.js";
import type { RenderedTarget, TargetBuild } from "../build/target-build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { personalProblems } from "../diagnostics/personal.js";
import { describe } from "../model/kinds.js";
import { isPersonal, isPersonalFile } from "../model/personal.js";
import type { Resource, Selection } from "../selection/types.js";
import { unique } from "../util/collections.js";
import type { Undelivered } from "./outputs.js";
import type { PlacedTexts } from "./texts.js";

export interface TargetParts {
  team: TargetBuild;
  /** Rendered with only the texts that `placed` adds. */
  personal: RenderedTarget;
  placed: PlacedTexts;
  undelivered: Undelivered[];
  /** A text that is in no file can be left to the relay. */
  isRelayed: boolean;
}

const NAMED_LISTS = ["agents", "skills", "commands", "workflows", "mcp", "memory"] as const;

/** The texts that the personal build brings to the runtime. The relay sends a scoped one only if it counts as locked. */
function addedTexts({ personal, isRelayed }: TargetParts): Ledger["texts"] {
  return personal.ledger.texts.flatMap((text) => {
    if (text.files.length > 0) return text;
    return isRelayed && text.surface !== "on-demand-rule" ? { ...text, locked: true } : [];
  });
}

function joinSelections({ team, personal, placed, undelivered }: TargetParts, added: Ledger["texts"]): Selection {
  const lost = new Set(undelivered.flatMap(({ resources, keys }) => (keys ? [] : resources.map(describe))));
  function join<T extends Resource>(ofTeam: T[], own: T[]): T[] {
    const teamIds = new Set(ofTeam.map(describe));
    const isNew = (resource: T) => isPersonal(resource) || !teamIds.has(describe(resource));
    const arriving = own.filter((resource) => isNew(resource) && !lost.has(describe(resource)));
    return [...new Map([...ofTeam, ...arriving].map((resource) => [resource.name, resource])).values()];
  }
  function among<T extends Resource>(resources: T[], texts: Ledger["texts"]): T[] {
    const ids = new Set(texts.map(({ id }) => id));
    return resources.filter((resource) => ids.has(describe(resource)));
  }
  const [ofTeam, own] = [team.selection, personal.selection];
  const lists = NAMED_LISTS.map((key) => [key, join<Resource>(ofTeam[key], own[key])]);
  const isDelivered = (block?: Resource) => block && !lost.has(describe(block));
  return {
    ...own,
    ...Object.fromEntries(lists),
    contexts: [...among(ofTeam.contexts, placed.kept), ...among(own.contexts, added)],
    rules: [...among(ofTeam.rules, placed.kept), ...among(own.rules, added)],
    hooks: isDelivered(own.hooks) ? own.hooks : ofTeam.hooks,
    settings: isDelivered(own.settings) ? own.settings : ofTeam.settings,
  };
}

export function joinTarget(parts: TargetParts): TargetBuild {
  const { team, personal, placed, isRelayed } = parts;
  const added = addedTexts(parts);
  const selection = joinSelections(parts, added);
  const arriving = new Set(selection.agents.map(({ name }) => name));
  const arrives = (name: string) => arriving.has(name);
  const ownAgents = Object.entries(personal.ledger.subagents).filter(([name]) => arrives(name));
  const teamAgents = Object.entries(team.ledger.subagents).filter(
    ([name, { definition }]) => definition || !arrives(name),
  );
  const hasOwnBlocks =
    selection.settings === personal.selection.settings && selection.hooks === personal.selection.hooks;
  const isInTeamFile = (path: string) => placed.kept.some(({ files }) => files.includes(path));
  return {
    ...team,
    selection,
    unwrittenAgents: personal.unwrittenAgents,
    ledger: {
      ...team.ledger,
      relayed: isRelayed,
      texts: [...placed.kept, ...added],
      restrictions: unique([...team.ledger.restrictions, ...(hasOwnBlocks ? personal.ledger.restrictions : [])]),
      subagents: Object.fromEntries([...ownAgents, ...teamAgents]),
    },
    relayDelivers: isRelayed && personal.relayDelivers,
    blueprintTexts: personal.blueprintTexts,
    references: personal.references,
    wordingIn: (resource, path) => (isInTeamFile(path) ? team : personal).wordingIn(resource, path),
    unenforced: [...team.unenforced, ...personal.unenforced],
  };
}

/** In the personal file, where a block is partly the team's. */
function locationOf({ origin }: Resource) {
  const at = origin.at(["name"]);
  const file = origin.files.findLast(isPersonalFile);
  return file && !isPersonalFile(at.file) ? { file } : at;
}

function describeUndelivered(
  runtime: string,
  { resources, source, keys, teamFile, isRelay, needsRelay, why }: Undelivered,
): Diagnostic[] {
  if (source) return [personalProblems.PERSONAL_NOT_DELIVERED({ file: source }, runtime, "file", why)];
  if (resources.length === 0 && !isRelay)
    return [personalProblems.PERSONAL_NOT_DELIVERED(undefined, runtime, "sources in full", why)];
  const own = resources.some(isPersonal) ? resources.filter(isPersonal) : resources;
  return own.map((resource) => {
    const at = locationOf(resource);
    if (teamFile) return personalProblems.PERSONAL_NAME_TAKEN(at, runtime, describe(resource), teamFile);
    const isBlock = resource.kind === "settings" || resource.kind === "hooks";
    const what = keys?.join(", ") ?? (isBlock ? resource.kind : describe(resource));
    return personalProblems.PERSONAL_NOT_DELIVERED(at, runtime, what, why, needsRelay);
  });
}

/** A warning for each personal resource that the target does not get. */
export function checkDelivery(parts: TargetParts, hasOwnBlueprints: boolean): Diagnostic[] {
  const { personal, placed, undelivered } = parts;
  const runtime = labelOf(personal.target.adapter);
  const noRelay = undelivered.find(({ isRelay }) => isRelay)?.why;
  const arrived = new Set(addedTexts(parts).map(({ id }) => id));
  const ofRelay = noRelay === placed.obstacle ? "there is no relay" : `the relay cannot be installed, since ${noRelay}`;
  const reasons = [placed.obstacle, noRelay && ofRelay].filter(Boolean);
  const texts = [
    ...placed.added
      .filter(({ id }) => !arrived.has(id))
      .map(({ resource }) => ({
        resources: [resource],
        needsRelay: noRelay !== undefined,
        why: reasons.join(", and ") || "it has no personal file for that, and no relay",
      })),
    ...placed.overruled.map(({ id, resource }) => {
      return { resources: [resource], teamFile: placed.kept.find((text) => text.id === id)?.files[0], why: "" };
    }),
  ];
  return [
    ...[...texts, ...undelivered].flatMap((each) => describeUndelivered(runtime, { targets: [], ...each })),
    ...(noRelay && hasOwnBlueprints ? [personalProblems.PERSONAL_NO_RELAY(undefined, runtime, noRelay)] : []),
  ];
}

/** What the team's files give the target, though the personal blueprint lacks it. */
export function leftOver({ team, personal, placed }: TargetParts): string[] {
  const listed = (selection: Selection) => NAMED_LISTS.flatMap((key): Resource[] => selection[key]).map(describe);
  const { contexts, rules } = personal.selection;
  const wanted = new Set([...listed(personal.selection), ...[...contexts, ...rules].map(describe)]);
  return [...placed.kept.map(({ id }) => id), ...listed(team.selection)].filter((id) => !wanted.has(id));
}
