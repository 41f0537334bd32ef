// The team's build is compiled without the personal sources, so nothing in it can depend on them. What those add is
// rendered afterwards, and goes to other files.
import { labelOf } from "../adapter/contract.js";
import {
  type Build,
  type BuildChoice,
  type CompileOptions,
  type Compiler,
  checkTarget,
  compilerFor,
  type DetailedBuild,
  targetNamesIn,
} from "../build/compile.js";
import { prepareLayout } from "../build/layout-targets.js";
import { mergeOutputs, type TargetOutput } from "../build/outputs.js";
import { type CompileExtras, prepareProject } from "../build/prepare.js";
import { shareFiles } from "../build/sharing.js";
import type { Target } from "../build/target.js";
import { type BuildContext, renderTarget, selectTarget, type TargetBuild } from "../build/target-build.js";
import { describeFault, joinedFiles, wordingUnder } from "../build/text-files.js";
import { type Diagnostic, hasErrors } from "../diagnostics/diagnostic.js";
import { personalProblems } from "../diagnostics/personal.js";
import { arrange, type LayoutFault } from "../layout/arrange.js";
import { variantMarker } from "../layout/texts.js";
import { isPersonal, isPersonalFile } from "../model/personal.js";
import { passThroughFiles } from "../project/assets.js";
import type { Project } from "../project/project.js";
import { checkReferences } from "../references/check.js";
import type { References } from "../references/references.js";
import { teamBlueprintOf } from "../selection/personal.js";
import { sortBy, uniqueBy } from "../util/collections.js";
import { routeOutputs, undeliveredTo } from "./outputs.js";
import { type PathCheck, Routes } from "./routes.js";
import { checkDelivery, joinTarget, leftOver, type TargetParts } from "./target.js";
import { placeTexts } from "./texts.js";

interface PersonalInput {
  context: BuildContext;
  team: DetailedBuild;
  /** In id order. */
  targets: Target[];
  unlisted: string[];
  references: References;
  routes: Routes;
  hasOwnBlueprints: boolean;
}

/** Renders each target's whole selection, but only the texts that the team's files do not give it. */
function renderTargets(input: PersonalInput) {
  const { context, team, targets, references, routes, hasOwnBlueprints } = input;
  const selected = targets.map((target) => selectTarget(target, input.unlisted.includes(target.adapter.id), context));
  const { targets: prepared, wordingIn: wholeWordingIn } = prepareLayout(selected, references);
  const narrowed = prepared.map((whole) => {
    const ofTeam = team.targets.get(whole.adapter.id) as TargetBuild;
    const placed = placeTexts(whole, ofTeam, routes);
    return { ...whole, texts: placed.added, placed, ofTeam };
  });
  const files = arrange(narrowed, (target) => narrowed.find((each) => each === target)?.placed.destinations ?? []);
  const listed = narrowed.filter(({ unlisted }) => !unlisted);
  const layoutOf = (group: typeof narrowed) => ({
    ...files,
    places: new Map(group.map(({ adapter, placed }) => [adapter.id, placed.place ?? adapter.layout.places[0]])),
    gaveUp: false,
  });
  const wordingIn = wordingUnder(files, wholeWordingIn);
  const rendered = narrowed.map((target) => {
    const { placed, ofTeam, unlisted } = target;
    const needsRelay = ofTeam.ledger.relayed || hasOwnBlueprints || placed.destinations.length < placed.added.length;
    const own = { ...context, wordingIn, wantsRelay: context.wantsRelay && needsRelay };
    const personal = renderTarget(target, layoutOf(narrowed), layoutOf(unlisted ? narrowed : listed), own);
    return { team: ofTeam, placed, personal };
  });
  // Two runtimes may read one personal file, and so each other's texts.
  const isWanted = ({ target, copies }: LayoutFault) => {
    const { texts = [] } = prepared.find(({ adapter }) => adapter === target.adapter) ?? {};
    return copies.every(({ placed }) => texts.some(({ key }) => key === placed.text.key));
  };
  const leaks = files.faults.filter((fault) => fault.kind === "leak" && !isWanted(fault)).map(describeFault);
  return { rendered, joined: joinedFiles(files, wordingIn), leaks };
}

function buildPersonal(input: PersonalInput) {
  const { references, routes, hasOwnBlueprints } = input;
  const { rendered, joined, leaks } = renderTargets(input);
  const diagnostics = [...leaks];
  const all = shareFiles(
    [...joined, ...rendered.flatMap(({ personal }) => personal.outputs)],
    rendered.map(({ personal }) => personal.target),
    references.realPath,
    diagnostics,
  );
  const teams = rendered.map(({ team: { selection, ledger }, personal }) => {
    return [ledger.target, { adapter: personal.target.adapter, selection, hasRelay: ledger.relayed }] as const;
  });
  const { routed, undelivered } = routeOutputs(all, new Map(teams), routes);
  const parts = rendered.map((each): TargetParts => {
    const own = undeliveredTo(each.personal.target, undelivered, routed);
    return {
      ...each,
      undelivered: own,
      isRelayed: each.personal.ledger.relayed && !own.some(({ isRelay }) => isRelay),
    };
  });
  const listings = parts.flatMap(({ placed, team }) =>
    placed.listing.map((output): TargetOutput => ({ output, targets: [team.ledger.target] })),
  );
  const outputs = [...listings, ...routed];
  for (const each of parts) {
    const { target } = each.team.ledger;
    const warnings = checkDelivery(each, hasOwnBlueprints).map((found) => ({ ...found, target }));
    diagnostics.push(...checkTarget(each.personal, outputs), ...warnings);
  }
  const selections = parts.map(({ personal }) => personal.selection);
  const written = all.map(({ output }) => output);
  const broken = checkReferences(selections, written, references);
  diagnostics.push(...broken.filter(({ file = "" }) => isPersonalFile(file)));
  return { ...mergeOutputs(outputs, diagnostics), parts, diagnostics };
}

/** The team's diagnostics, and those of `more` that say something else. */
function withNew(ofTeam: Diagnostic[], more: Diagnostic[]): Diagnostic[] {
  const idOf = ({ code, file, target, message }: Diagnostic) => [code, file, target, message].join("\n");
  const known = new Set(ofTeam.map(idOf));
  return [...ofTeam, ...uniqueBy(more, (each) => idOf(each) + each.line).filter((each) => !known.has(idOf(each)))];
}

function warnOfLeftOver(parts: TargetParts, blueprint: string): Diagnostic[] {
  const { adapter } = parts.personal.target;
  const ids = leftOver(parts);
  const warning = personalProblems.PERSONAL_CANNOT_REMOVE(undefined, labelOf(adapter), blueprint, ids);
  return ids.length > 0 ? [{ ...warning, target: adapter.id }] : [];
}

function joinBuilds(team: Build, personal: ReturnType<typeof buildPersonal>): DetailedBuild {
  const { files, sharedFiles, parts, diagnostics } = personal;
  const { blueprint } = team;
  const targets = parts.map(joinTarget);
  return {
    build: {
      ...team,
      files: [...team.files, ...files],
      sharedFiles: [...team.sharedFiles, ...sharedFiles],
      ledgers: targets.map(({ ledger }) => ledger),
      diagnostics: withNew(team.diagnostics, diagnostics),
      personal: {
        paths: [...files, ...sharedFiles].map(({ path }) => path),
        teamLedgers: team.ledgers,
        ifApplied: blueprint ? parts.flatMap((each) => warnOfLeftOver(each, blueprint)) : [],
      },
    },
    targets: new Map(targets.map((target) => [target.ledger.target, target])),
  };
}

/** `compilerFor` a project that may have personal sources. They change none of the team's outputs. */
export function compilerWithPersonal(
  project: Project,
  options: Omit<CompileOptions, keyof BuildChoice>,
  { checkPath, ...extras }: CompileExtras & { checkPath: PathCheck },
): Compiler {
  if (!project.team) return compilerFor(project, options, extras);
  const compileTeam = compilerFor(project.team, options, extras);
  const adapters = sortBy(options.adapters, ({ id }) => id);
  const prepared = prepareProject(project, adapters, targetNamesIn(options), extras);
  // The team's pass-through files are in its build already.
  const passThrough = passThroughFiles(project.layers.filter(({ role }) => role === "personal"));
  const hasOwnBlueprints = [...project.blueprints.values()].some(isPersonal);

  return (choice) => {
    const blueprint = choice.blueprint ?? project.manifest["default-blueprint"];
    const team = compileTeam({ ...choice, blueprint: teamBlueprintOf(project, blueprint) });
    const ofSources = prepared.check(blueprint);
    const checked = { ...team.build, blueprint, diagnostics: withNew(team.build.diagnostics, ofSources) };
    if (hasErrors(ofSources) || team.targets.size === 0)
      return { build: { ...checked, files: [], sharedFiles: [], ledgers: [] }, targets: new Map() };

    const { switching } = team.build;
    const { targets, references } = prepared.read();
    const wantsRelay = switching !== "files";
    const personal = buildPersonal({
      context: {
        project,
        blueprint,
        switching,
        scope: "project",
        wantsRelay,
        passThrough,
        markVariant: variantMarker(),
      },
      team,
      targets,
      unlisted: extras.unlisted ?? [],
      references,
      routes: new Routes(team.build, checkPath, references.realPath),
      hasOwnBlueprints,
    });
    return joinBuilds(checked, personal);
  };
}
