import { hookCount } from "@xcaf/relay/internal";
import type { Scope } from "../adapter/contract.js";
import { checkSupport, keepSupported, type ResourceDiagnostic } from "../adapter/support.js";
import { checkPacksAtUserLevel } from "../checks/packs.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { ChosenLayout } from "../layout/choose.js";
import type { LayoutTarget } from "../layout/target.js";
import { type Text, textsOf, type Variant } from "../layout/texts.js";
import type { Switching } from "../model/project.js";
import type { PassThroughFile } from "../project/assets.js";
import type { Project } from "../project/project.js";
import type { References } from "../references/references.js";
import type { Wording } from "../references/reword.js";
import type { Agent, Resource, Selection } from "../selection/types.js";
import { once } from "../util/collections.js";
import { type BlueprintText, blueprintTextOf } from "./blueprint-texts.js";
import { checkImports, checkUnscoped } from "./check-texts.js";
import type { WordingIn } from "./layout-targets.js";
import { type Ledger, ledgerOf } from "./ledger.js";
import type { TargetOutput } from "./outputs.js";
import { withPassThrough } from "./pass-through.js";
import { linksIn, withLinksRebased } from "./rebase.js";
import { render } from "./render.js";
import {
  checkIsolation,
  checkOwnBlueprints,
  checkRelay,
  isolatedSurfaces,
  needsRelay,
  overflowsRelay,
} from "./switching.js";
import { asMessages, selectionOf, type Target } from "./target.js";
import { placementsOf } from "./text-files.js";

/** What is the same for every target of one build. */
export interface BuildContext {
  project: Project;
  blueprint?: string;
  switching: Switching;
  scope: Scope;
  /** Targets that need the relay get it. */
  wantsRelay: boolean;
  passThrough: PassThroughFile[];
  markVariant(text: Text): Variant;
}

/** A target whose resources are selected, and not yet laid out. */
export interface SelectedTarget extends Target, LayoutTarget {
  selection: Selection;
  unwrittenAgents: Agent[];
  diagnostics: ResourceDiagnostic[];
}

/** What commands need to know of one target's build, beyond its files. */
export interface TargetBuild {
  selection: Selection;
  /** The blueprint's agents, for a runtime that takes none. `dispatch` can still run one as a session of its own. */
  unwrittenAgents: Agent[];
  ledger: Ledger;
  /** The relay is installed, its hooks are not disabled, and the text fits in them. */
  relayDelivers: boolean;
  /** Every blueprint's texts. They are worked out when asked for. */
  blueprintTexts(): BlueprintText[];
  references: References;
  /** A resource's text as it reads in one of its outputs. */
  wordingIn(resource: Resource, path: string): Wording;
  /** What a resource forbids and the runtime will allow. */
  unenforced: { resource: Resource; message: string }[];
}

export interface RenderedTarget extends TargetBuild {
  target: SelectedTarget;
  outputs: TargetOutput[];
  diagnostics: Diagnostic[];
}

const aboutNoResource = (diagnostics: Iterable<Diagnostic>): ResourceDiagnostic[] =>
  Array.from(diagnostics, (diagnostic) => ({ diagnostic }));

export function selectTarget(target: Target, unlisted: boolean, context: BuildContext): SelectedTarget {
  const { adapter } = target;
  const report: Diagnostic[] = [];
  const wanted = selectionOf(target, context.blueprint, report);
  const selection = keepSupported(wanted, adapter);
  const texts = textsOf(selection, adapter.layout).map(context.markVariant);
  const isIsolated = context.switching === "isolated";
  return {
    ...target,
    selection,
    unwrittenAgents: selection.agents.length === 0 ? wanted.agents : [],
    texts,
    unlisted,
    isolated: isIsolated ? isolatedSurfaces(adapter) : [],
    loadOf: target.loadByName,
    diagnostics: [
      ...aboutNoResource(report),
      ...checkSupport(wanted, adapter),
      ...aboutNoResource(isIsolated ? checkIsolation(adapter, texts) : []),
    ],
  };
}

/** They are the same under every blueprint, since a hook that a session has locked may still run one of them. */
const packCopiesOf = ({ adapter, resources }: Target): TargetOutput[] =>
  resources.packCopies.map(({ source, ...file }) => ({
    output: { ...file, surface: "other", from: [] },
    targets: [adapter.id],
    source,
  }));

/** The hooks must be the same under every blueprint, since runtimes lock them. So the largest blueprint sizes them. */
function relayInputFor({ adapter, largestMessage }: Target, { wantsRelay }: BuildContext) {
  return wantsRelay && adapter.relay && needsRelay(adapter)
    ? { hooks: hookCount(adapter.relay, largestMessage) }
    : undefined;
}

/** A function of its own, since these outlive the rendering and would otherwise keep all of it in memory. */
function answersFor(
  { adapter, resources, references, selectedBy, realPath }: SelectedTarget,
  project: Project,
  wordingIn: WordingIn,
): Pick<TargetBuild, "blueprintTexts" | "wordingIn"> {
  const target = { adapter, resources, references, selectedBy };
  return {
    blueprintTexts: once(() => [...project.blueprints.keys()].sort().map((name) => blueprintTextOf(target, name))),
    wordingIn: (resource, path) =>
      resource.kind === "context" || resource.kind === "rule"
        ? wordingIn(resource, realPath?.(path) ?? path)
        : linksIn(resource, path, references),
  };
}

/**
 * `layout` has every target. `assumed` has those that this one's outputs may depend on, which for a listed target
 * leaves out the unlisted ones.
 */
export function renderTarget(
  target: SelectedTarget,
  layout: ChosenLayout,
  assumed: ChosenLayout,
  context: BuildContext & { wordingIn: WordingIn },
): RenderedTarget {
  const { adapter, resources, references, selection, texts } = target;
  const { project, scope, wordingIn } = context;
  const aliases = target.modelAliases();
  const placements = placementsOf(layout, adapter.id, wordingIn);
  const relay = relayInputFor(target, context);
  const input = {
    scope,
    folder: adapter.layout.folder,
    switchable: scope === "project" && project.blueprints.size > 0,
    hasCompany: assumed.places.size > 1,
    otherTargets: [...assumed.places.keys()].filter((id) => id !== adapter.id),
    place: layout.places.get(adapter.id) ?? adapter.layout.places[0],
    placements,
    modelAliases: { ...aliases.value },
    relay,
  };
  // Only the adapter knows where a file goes, so a selection that has links is rendered twice.
  const draft = render(adapter, { ...selection, ...input });
  const rebased = withLinksRebased(selection, draft.outputs, references);
  const rendered = rebased === selection ? draft : render(adapter, { ...rebased, ...input });
  const noted = [...target.diagnostics, ...aboutNoResource(aliases.diagnostics), ...rendered.diagnostics];
  const loaded = assumed.loadedBy(target);
  const ledger = ledgerOf(target, loaded, rebased, { ...rendered, relayed: relay !== undefined, wordingIn });
  const relayed = relay ? asMessages(texts, references) : [];
  const report = [
    ...checkOwnBlueprints(adapter, selection.agents, ledger),
    ...(relay ? checkRelay(adapter, relayed) : []),
    ...checkImports(target, loaded, references),
    ...checkUnscoped(target, loaded),
    ...(scope === "global" ? checkPacksAtUserLevel(project, resources.targetNames) : []),
  ];

  const relying = new Map(placements.map(({ path, targets }) => [path, targets]));
  const generated = rendered.outputs.map((output) => ({ output, targets: relying.get(output.path) ?? [adapter.id] }));
  const copies = context.passThrough.filter((file) => resources.targetNames.includes(file.target));
  const outputs = [...withPassThrough(generated, copies, adapter, report), ...packCopiesOf(target)];
  const areHooksDisabled = rendered.notes?.some(({ code }) => code === "RELAY_DISABLED");
  return {
    target,
    selection,
    unwrittenAgents: target.unwrittenAgents,
    ledger,
    outputs,
    relayDelivers: relay !== undefined && !areHooksDisabled && !overflowsRelay(adapter, relayed),
    references,
    ...answersFor(target, project, wordingIn),
    unenforced: noted.flatMap(({ resource, diagnostic: { code, message } }) =>
      resource && code === "RESTRICTION_UNENFORCED" ? [{ resource, message }] : [],
    ),
    diagnostics: [...noted.map(({ diagnostic }) => diagnostic), ...report],
  };
}
