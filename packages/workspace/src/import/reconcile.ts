import type { LeftAlone, Project } from "@xcaf/core";
import { SecretStore, secretsOf, TakenSkills, type TargetReader } from "@xcaf/core/internal";
import { compileVariation, type VariationBuild } from "../build/all-builds.js";
import { stopOnErrors } from "../diagnostics/problems.js";
import { bufferOf } from "../disk/content.js";
import type { Ownership } from "../records/formats.js";
import type { StoredRendering } from "../records/renderings.js";
import { carryEdits } from "./carry.js";
import type { ImportContext } from "./context.js";
import type { EditContext } from "./edits.js";
import { type SourceAdded, sourceAddedFinder } from "./foreign-text.js";
import type { Edit, EditedSources, Outcome } from "./pending-edit.js";
import { secretNames } from "./secrets.js";
import type { SourceChanges } from "./sources.js";

/** A token that reads another resource's key, such as `${agent.reviewer.model}`. */
const REFERENCE = /\$\{[a-z]+\.[\w/-]+\.[\w-]+\}/;

export interface Reconciled {
  /** Outputs whose edits are now in their sources. */
  carried: string[];
  /** Those whose edits could not be brought back. */
  leftAlone: LeftAlone[];
  /** Those that look edited and are not. */
  mentioned: LeftAlone[];
  /** `<path> <target>`: the shared files that were compared with a target's sources. */
  reconciled: string[];
  /** `<path> <kind>` or `<path> mcp <name>`: the parts of those that no source stands behind. */
  newParts: string[];
  /** Records by which an apply knows that the sources hold the carried edits, and those files' texts. */
  imported: Ownership;
  renderings: StoredRendering[];
}

/** An edit of the output at `path`. */
export type OutputEdit<Result> = Edit<Result> & { path: string };

/** What the edits of all outputs share on their way back to the sources. */
export class Reconciler implements EditedSources {
  readonly result: Reconciled = {
    carried: [],
    leftAlone: [],
    mentioned: [],
    reconciled: [],
    newParts: [],
    imported: { files: {}, sharedFiles: {} },
    renderings: [],
  };
  readonly changes: SourceChanges;
  readonly secrets: SecretStore;
  readonly into: string[];
  /** These two go by the sources as they were before the import. */
  readonly sourceAdded: SourceAdded;
  readonly project: Project;
  private readonly skills: TakenSkills;
  private readonly variablesHaveReferences: boolean;

  /** `taken` holds `<kind> <name>` of the project's resources. */
  constructor(
    private readonly context: ImportContext,
    taken: string[],
  ) {
    const { changes, workspace, into } = context;
    this.changes = changes;
    this.secrets = new SecretStore(secretNames(changes), secretsOf(workspace.project));
    this.into = into;
    this.sourceAdded = sourceAddedFinder(workspace.sources);
    this.project = workspace.project;
    this.skills = new TakenSkills(taken);
    this.variablesHaveReferences = workspace.sources.some(
      ({ path, content }) => path.includes(".vars") && REFERENCE.test(`${bufferOf(content)}`),
    );
  }

  compile = async ({ variation }: VariationBuild): Promise<VariationBuild> => {
    const { records, reopen } = this.context;
    const compiled = await compileVariation(await reopen(this.secrets.secrets), records, variation);
    stopOnErrors(compiled.build.diagnostics);
    return compiled;
  };

  hasReferences = (sources: string[]): boolean =>
    this.variablesHaveReferences ||
    sources.some(
      (path) => path.endsWith(".xcaf") && this.changes.mayEdit(path) && REFERENCE.test(this.changes.text(path)),
    );

  readerFor = (targets: string[]) => this.context.readers.find(({ adapter }) => targets.includes(adapter.id));

  editing(source: TargetReader, compiled: VariationBuild): EditContext {
    const { changes, skills, secrets, into } = this;
    return { source, compiled, changes, editHeaderAt: changes.headerEditor(), skills, secrets, into };
  }

  refuse(path: string, why: string): void {
    this.result.leftAlone.push({ path, why: `the edit cannot be brought back: ${why}` });
  }

  /** Carries edits back, and returns the results of those that were not refused. */
  async carry<Result>(edits: OutputEdit<Result>[]): Promise<Result[]> {
    const outcomes = await carryEdits(edits, this);
    return edits.flatMap(({ path }, index) => {
      const outcome = outcomes[index] as Outcome<Result>;
      if (outcome.kind === "refused") this.refuse(path, outcome.why);
      else this.result.carried.push(path);
      return outcome.kind === "refused" ? [] : [outcome.result];
    });
  }
}
