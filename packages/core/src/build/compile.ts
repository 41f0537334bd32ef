import { type Adapter, inScope, type Scope } from "../adapter/contract.js";
import { buildProblems } from "../diagnostics/build.js";
import { type Diagnostic, hasErrors, withoutRepeats } from "../diagnostics/diagnostic.js";
import { chooseLayout } from "../layout/choose.js";
import { MOST_STEPS } from "../layout/search.js";
import { variantMarker } from "../layout/texts.js";
import type { Switching } from "../model/project.js";
import { evaluatePolicies } from "../policy/evaluate.js";
import { passThroughFiles } from "../project/assets.js";
import type { Project } from "../project/project.js";
import type { TargetNames } from "../project/targets.js";
import { checkReferences } from "../references/check.js";
import type { References } from "../references/references.js";
import { sortBy } from "../util/collections.js";
import { checkWhatIsRead } from "./cross-reading.js";
import { deliveredTo } from "./delivered.js";
import { prepareLayout } from "./layout-targets.js";
import type { Ledger } from "./ledger.js";
import { type BuiltFile, type BuiltSharedFile, mergeOutputs, type TargetOutput } from "./outputs.js";
import { type CompileExtras, prepareProject } from "./prepare.js";
import { shareFiles } from "./sharing.js";
import type { Target } from "./target.js";
import {
  type BuildContext,
  type RenderedTarget,
  renderTarget,
  selectTarget,
  type TargetBuild,
} from "./target-build.js";
import { describeFault, joinedFiles, wordingUnder } from "./text-files.js";
import { withoutIntrusions } from "./unlisted.js";

export interface CompileOptions {
  /** All targets that share the output root, since each one's layout depends on the others. Order does not matter. */
  adapters: Adapter[];
  /** Further names that manifests may use: aliases, and targets that are not compiled now. */
  targetNames?: TargetNames;
  /** Left out, it is `default-blueprint`, or else everything. */
  blueprint?: string;
  switching?: Switching;
  scope?: Scope;
}

export interface Build {
  blueprint?: string;
  switching: Switching;
  files: BuiltFile[];
  sharedFiles: BuiltSharedFile[];
  ledgers: Ledger[];
  /** With an error among these, the outputs must not be written. */
  diagnostics: Diagnostic[];
  /** @internal Set if the project has personal sources. */
  personal?: {
    /** The files and shared files that are this user's alone. */
    paths: string[];
    /** The ledgers as they are without those, for xcaf.sum. */
    teamLedgers: Ledger[];
    /** Warnings that hold only if this build is written to the checkout. */
    ifApplied: Diagnostic[];
  };
}

export interface DetailedBuild {
  build: Build;
  /** By target id. Empty if the sources have errors. */
  targets: Map<string, TargetBuild>;
}

export function checkTarget(rendered: RenderedTarget, outputs: TargetOutput[]): Diagnostic[] {
  const { target, selection, ledger, diagnostics } = rendered;
  const delivered = selection.policies.length > 0 ? deliveredTo(ledger, outputs) : [];
  const violations = evaluatePolicies(selection, delivered, target.resources.targetNames);
  const found = withoutRepeats([...diagnostics, ...checkWhatIsRead(target, outputs), ...violations]);
  return found.map((diagnostic) => ({ ...diagnostic, target: ledger.target }));
}

/**
 * Select, lay out, render, merge, check. The listed targets go first, so that nothing of theirs depends on the rest.
 */
function buildTargets(targets: Target[], unlistedIds: string[], references: References, context: BuildContext) {
  const select = (isUnlisted: boolean) =>
    targets
      .filter(({ adapter }) => unlistedIds.includes(adapter.id) === isUnlisted)
      .map((target) => selectTarget(target, isUnlisted, context));
  const { targets: all, wordingIn: wholeWordingIn } = prepareLayout([...select(false), ...select(true)], references);
  const listed = all.filter(({ unlisted }) => !unlisted);
  const listedLayout = chooseLayout(listed);
  const layout = all.length > listed.length ? chooseLayout(all, listedLayout) : listedLayout;
  const wordingIn = wordingUnder(layout, wholeWordingIn);
  const rendered = all.map((target) =>
    renderTarget(target, layout, target.unlisted ? layout : listedLayout, { ...context, wordingIn }),
  );

  const diagnostics: Diagnostic[] = [];
  const shared = shareFiles(
    [...joinedFiles(layout, wordingIn), ...rendered.flatMap(({ outputs }) => outputs)],
    all,
    references.realPath,
    diagnostics,
  );
  const outputs = withoutIntrusions(shared, unlistedIds, diagnostics);
  const merged = mergeOutputs(outputs, diagnostics);
  const inIdOrder = sortBy(rendered, ({ ledger }) => ledger.target);
  return {
    ...merged,
    rendered: inIdOrder,
    diagnostics: [
      ...diagnostics,
      ...inIdOrder.flatMap((target) => checkTarget(target, outputs)),
      ...checkReferences(
        rendered.map(({ selection }) => selection),
        outputs.map(({ output }) => output),
        references,
      ),
      ...layout.faults.map(describeFault),
      ...(layout.gaveUp ? [buildProblems.LAYOUT_SEARCH_STOPPED(undefined, MOST_STEPS)] : []),
    ],
  };
}

/** A command may keep a build for every blueprint, so each holds only what is asked of it later. */
const withoutRendering = ({ target: _target, outputs: _outputs, diagnostics: _diagnostics, ...kept }: RenderedTarget) =>
  kept;

/** What may differ between two builds of one compiler. */
export type BuildChoice = Pick<CompileOptions, "blueprint" | "switching">;

/** Its builds share the work that no blueprint changes, so the project and the checkout must stay as they are. */
export type Compiler = (choice: BuildChoice) => DetailedBuild;

export const targetNamesIn = ({ targetNames = new Map(), adapters }: CompileOptions): TargetNames =>
  new Map([...targetNames, ...adapters.map(({ id }) => [id, id] as const)]);

export function compilerFor(
  project: Project,
  options: Omit<CompileOptions, keyof BuildChoice>,
  extras: CompileExtras = {},
): Compiler {
  const { scope = "project" } = options;
  const { unlisted = [] } = extras;
  const adapters = sortBy(options.adapters, ({ id }) => id).flatMap((adapter) => inScope(adapter, scope) ?? []);
  const prepared = prepareProject(project, adapters, targetNamesIn(options), extras);
  const passThrough = passThroughFiles(project.layers);

  return (choice) => {
    const blueprint = choice.blueprint ?? project.manifest["default-blueprint"];
    const askedMode = choice.switching ?? project.manifest.switching;
    const switching = askedMode ?? "relay";
    const diagnostics = prepared.check(blueprint);
    for (const adapter of options.adapters)
      if (!inScope(adapter, scope)) diagnostics.push(buildProblems.NO_USER_LEVEL(undefined, adapter.id));
    const empty = { blueprint, switching, files: [], sharedFiles: [], ledgers: [], diagnostics };
    if (hasErrors(diagnostics)) return { build: empty, targets: new Map() };

    const wantsRelay = switching !== "files" && (askedMode !== undefined || project.blueprints.size > 0);
    const context = { project, blueprint, switching, scope, wantsRelay, passThrough, markVariant: variantMarker() };
    const { targets, references } = prepared.read();
    const { files, sharedFiles, rendered, diagnostics: found } = buildTargets(targets, unlisted, references, context);
    const ledgers = rendered.map(({ ledger }) => ledger);
    return {
      build: { ...empty, files, sharedFiles, ledgers, diagnostics: [...diagnostics, ...found] },
      targets: new Map(rendered.map((target) => [target.ledger.target, withoutRendering(target)])),
    };
  };
}

/** `compile`, with the details of each target. */
export const compileInDetail = (project: Project, options: CompileOptions, extras?: CompileExtras): DetailedBuild =>
  compilerFor(project, options, extras)(options);

/** Turns a project into the outputs of its targets. The result depends on the arguments alone. */
export const compile = (project: Project, options: CompileOptions): Build => compileInDetail(project, options).build;
