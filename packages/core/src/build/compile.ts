import { type Adapter, inScope, type Place, type Scope } from "../adapter/contract.js";
import { sortBy } from "../collections.js";
import { buildProblems } from "../diagnostics/build.js";
import { type Diagnostic, hasErrors, withoutRepeats } from "../diagnostics/diagnostic.js";
import type { Arrangement, Party } from "../layout/arrange.js";
import { chooseLayout, variantMarker } from "../layout/choose.js";
import { describeFault, joinedFiles, placementsOf } from "../layout/files.js";
import { readerOf } from "../layout/reader.js";
import { textsOf } from "../layout/texts.js";
import { bytesOf } from "../manifest/source-file.js";
import type { Switching } from "../model/project.js";
import { type Delivered, evaluatePolicies } from "../policy/evaluate.js";
import { passThroughFiles } from "../project/assets.js";
import { internalsOf, type Project } from "../project/load.js";
import type { Resources } from "../project/resources.js";
import type { TargetNames } from "../project/targets.js";
import type { Selection } from "../selection/types.js";
import { checkProject } from "./check.js";
import { checkWhatIsRead } from "./cross-reading.js";
import { type Ledger, ledgerOf } from "./ledger.js";
import { type BuiltFile, type BuiltSharedFile, mergeOutputs, type Owned, sourcesOf } from "./outputs.js";
import { withPassThrough } from "./pass-through.js";
import { shareFiles } from "./sharing.js";
import {
  checkIsolation,
  checkOwnBlueprints,
  checkRelay,
  isolatedSurfaces,
  needsRelay,
  relayChars,
  relayHooks,
} from "./switching.js";
import { modelAliasesOf, render, selectFor, selectionOf, type Target } from "./target.js";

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
}

interface Member extends Target, Party {
  selection: Selection;
  relayed: boolean;
  report: Diagnostic[];
}

function renderMember(member: Member, project: Project, arrangement: Arrangement, place: Place, scope: Scope) {
  const { adapter, resources, selection, relayed, report } = member;
  const largest = () =>
    [undefined, ...project.blueprints.keys()]
      .filter((name) => name || !project.manifest["default-blueprint"])
      .map((name) => relayChars(adapter, textsOf(selectFor(member, project, name, []), adapter.layout)))
      .reduce((a, b) => Math.max(a, b), 0);
  const placements = placementsOf(arrangement, adapter.id);
  const relay = relayed ? { hooks: relayHooks(adapter, largest) } : undefined;
  const modelAliases = modelAliasesOf(resources, report);
  const surroundings = {
    scope,
    folder: adapter.layout.folder,
    switchable: scope === "project" && project.blueprints.size > 0,
    hasCompany: arrangement.places.length > 1,
  };
  const rendered = render(adapter, { ...selection, ...surroundings, place, placements, modelAliases, relay }, report);
  const ledger = ledgerOf(member, arrangement, selection, { ...rendered, relayed });
  report.push(
    ...checkOwnBlueprints(adapter, selection.agents, ledger),
    ...(relayed ? checkRelay(adapter, member.texts) : []),
  );

  const borrowers = new Map(placements.map(({ path, targets }) => [path, targets]));
  const generated = rendered.outputs.map((output) => ({ output, targets: borrowers.get(output.path) ?? [adapter.id] }));
  const copies = passThroughFiles(internalsOf(project).layers).filter(({ target }) =>
    resources.targetNames.includes(target),
  );
  return {
    outputs: withPassThrough(generated, copies, adapter, report),
    ledger,
  };
}

function deliveredTo(ledger: Ledger, outputs: Owned[]): Delivered[] {
  const written = outputs
    .filter(({ targets }) => targets.includes(ledger.target))
    .map((owned) => {
      const { output } = owned;
      const text = () =>
        "claims" in output
          ? output.claims
              .map(({ key, value }) => `${key.map((part) => `"${part}":`).join(" ")} ${JSON.stringify(value, null, 1)}`)
              .join("\n")
          : new TextDecoder().decode(bytesOf(output.content));
      return { path: output.path, surface: output.surface, text, source: sourcesOf(owned)[0] };
    });
  const relayOnly = ledger.texts.filter(({ files }) => files.length === 0);
  return [
    ...written,
    ...relayOnly.map(({ id, surface, text, sources }) => ({
      path: `the ${id}`,
      surface,
      text: () => text,
      source: sources[0],
    })),
  ];
}

/** Turns a project into the outputs of its targets. The result depends on the arguments alone. */
export function compile(project: Project, options: CompileOptions): Build {
  const { scope = "project" } = options;
  const adapters = sortBy(options.adapters, ({ id }) => id).flatMap((adapter) => inScope(adapter, scope) ?? []);
  const ids = adapters.map(({ id }) => id);
  const names = new Map([...(options.targetNames ?? []), ...options.adapters.map(({ id }) => [id, id] as const)]);
  const blueprint = options.blueprint ?? project.manifest["default-blueprint"];
  const askedMode = options.switching ?? project.manifest.switching;
  const switching = askedMode ?? "relay";
  const { views, diagnostics } = checkProject(project, ids, names, blueprint);
  for (const { id } of options.adapters)
    if (!ids.includes(id)) diagnostics.push(buildProblems.NO_USER_LEVEL(undefined, id));
  if (hasErrors(diagnostics)) return { blueprint, switching, files: [], sharedFiles: [], ledgers: [], diagnostics };

  const relays = switching !== "files" && (askedMode !== undefined || project.blueprints.size > 0);
  const markVariant = variantMarker();
  const members = adapters.map((adapter, index): Member => {
    const report: Diagnostic[] = [];
    const target = { adapter, resources: views[index] as Resources };
    const selection = selectionOf(target, project, blueprint, report);
    const texts = textsOf(selection, adapter.layout).map(markVariant);
    if (switching === "isolated") report.push(...checkIsolation(adapter, texts));
    const isolated = switching === "isolated" ? isolatedSurfaces(adapter) : [];
    return {
      ...target,
      selection,
      texts,
      isolated,
      report,
      relayed: relays && needsRelay(adapter),
      loadOf: readerOf(adapter.layout),
    };
  });

  const arrangement = chooseLayout(members);
  const results = members.map((member, index) =>
    renderMember(member, project, arrangement, arrangement.places[index] as Place, scope),
  );
  const outputs = shareFiles([...joinedFiles(arrangement), ...results.flatMap((result) => result.outputs)], members);
  const ledgers = results.map(({ ledger }) => ledger);
  const { files, sharedFiles } = mergeOutputs(outputs, diagnostics);
  const perTarget = members.flatMap((member, index) => {
    const { adapter, selection, resources, report } = member;
    const delivered = selection.policies.length > 0 ? deliveredTo(ledgers[index] as Ledger, outputs) : [];
    const violations = evaluatePolicies(selection, delivered, resources.targetNames);
    const found = withoutRepeats([...report, ...checkWhatIsRead(member, outputs), ...violations]);
    return found.map((diagnostic) => ({ ...diagnostic, target: adapter.id }));
  });
  const faults = arrangement.faults.map(describeFault);
  return { blueprint, switching, files, sharedFiles, ledgers, diagnostics: [...diagnostics, ...perTarget, ...faults] };
}
