import type { Project, Switching } from "@xcaf/core";
import { hasErrors, mapValues, teamOf, unique } from "@xcaf/core/internal";
import { appliedTargets, type History, isInterrupted, wasAppliedUnlisted } from "../records/history.js";
import { askedTargets, listedTargets, type TargetSources } from "./targets.js";

export interface BuildOptions {
  blueprint?: string;
  /** Left out, the blueprint's targets, or else the project's. */
  targets?: string[];
  switching?: Switching;
  /** From the project's root. */
  varFile?: string;
}

/** What is being built. Every list holds target ids. */
export interface Request {
  /** Undefined for all of the project. */
  blueprint?: string;
  /** Set only where a flag overrides the project's mode. */
  switching?: Switching;
  varFile?: string;
  /** It is what a plain `apply` builds, and so what xcaf.sum describes. */
  isBaseline: boolean;
  /** The targets that the command is about. */
  asked: string[];
  /** The targets that are compiled together, since each one's layout depends on the others. */
  compiled: string[];
  /** Those of `compiled` that the sources do not list. They never change what the listed ones get. */
  unlisted: string[];
  /** Those of `compiled` that belong in xcaf.sum. */
  inSum: string[];
  /** Applied targets whose outputs stay. */
  kept: string[];
  /** Those of `kept` whose last apply was killed. They are finished along with `asked`. */
  interrupted: string[];
  /** Applied targets whose outputs are to go. */
  removed: string[];
  /** The symbolic links that a switch has removed, each with its real path. They still count for the layout. */
  removedLinks: Record<string, string>;
  /** The build is for one session, and is never written to the checkout. So personal sources need no files of their own. */
  isForSession?: boolean;
}

/** Asking for the relay changes nothing in a project that has it by default. */
const overridesMode = ({ manifest, blueprints }: Project, switching: Switching | undefined) =>
  switching !== undefined && switching !== (manifest.switching ?? (blueprints.size > 0 ? "relay" : undefined));

/** The one place that turns the sources, the records and a command's flags into what is built. Pure. */
export function resolveRequest(sources: TargetSources, history: History, flags: BuildOptions): Request {
  const { project, catalog } = sources;
  const byDefault = project.manifest["default-blueprint"];
  const blueprint = flags.blueprint ?? byDefault;
  const isBaseline = blueprint === byDefault && !overridesMode(teamOf(project), flags.switching);

  const asked = askedTargets(sources, flags.targets, blueprint);
  const listed = unique([...listedTargets(sources), ...listedTargets(sources, blueprint)]);
  const applied = appliedTargets(history);
  // A plain apply returns to the baseline, so it takes back what was written for a target that is no longer listed.
  const isPlain = isBaseline && !flags.targets?.length;
  const removed = isPlain ? applied.filter((id) => !asked.includes(id) && !wasAppliedUnlisted(history, id)) : [];
  const kept = applied.filter((id) => !removed.includes(id) && catalog.names.has(id));
  const compiled = unique([...asked, ...listed, ...kept]).sort();
  const ofBaseline = listedTargets(sources, byDefault);
  return {
    blueprint,
    switching: flags.switching === project.manifest.switching ? undefined : flags.switching,
    varFile: flags.varFile,
    isBaseline,
    asked,
    compiled,
    unlisted: compiled.filter((id) => !listed.includes(id)),
    // With no list in the sources, xcaf.sum itself is the list that a clone goes by.
    inSum: ofBaseline.length > 0 ? ofBaseline : compiled,
    kept,
    interrupted: kept.filter((id) => isInterrupted(history, id)),
    removed,
    removedLinks: mapValues(history.state.links, ({ real }) => real),
  };
}

/** Whether a blueprint that was applied has since been deleted. One whose file has errors may still be there. */
export const isBlueprintGone = ({ blueprints, diagnostics }: Project, name: string): boolean =>
  !blueprints.has(name) && !hasErrors(diagnostics);
