import type { LeftAlone, Project, SourceFile } from "@xcaf/core";
import { SECRETS_FILE, SecretStore, secretsOf, type TargetReader } from "@xcaf/core/internal";
import { compileVariation, type VariationBuild } from "../build/all-builds.js";
import { Stop, stopOnErrors } from "../diagnostics/problems.js";
import type { Ownership } from "../records/formats.js";
import type { StoredRendering } from "../records/renderings.js";
import type { Workspace } from "../sources/open.js";
import type { ImportContext } from "./context.js";
import type { EditContext } from "./edits.js";
import { EditRefused } from "./patch.js";
import { secretNames } from "./secrets.js";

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

/** What the edits of all outputs share on their way back to the sources. */
export class Reconciler {
  readonly result: Reconciled = {
    carried: [],
    leftAlone: [],
    mentioned: [],
    reconciled: [],
    newParts: [],
    imported: { files: {}, sharedFiles: {} },
    renderings: [],
  };
  readonly secrets: SecretStore;
  readonly into: string[];
  /** As they were before the import. */
  readonly sources: SourceFile[];
  readonly project: Project;
  private opened: { version: string; workspace: Workspace };

  /** `taken` holds `<kind> <name>` of the project's resources. */
  constructor(
    private readonly context: ImportContext,
    private readonly taken: string[],
  ) {
    const { changes, workspace, into } = context;
    this.secrets = new SecretStore(secretNames(changes), secretsOf(workspace.project));
    this.into = into;
    this.sources = workspace.sources;
    this.project = workspace.project;
    this.opened = { version: "0 0", workspace };
  }

  /** A build again, with the edits so far. */
  async compile({ variation }: VariationBuild): Promise<VariationBuild> {
    const { changes, records, reopen } = this.context;
    const version = `${changes.version} ${this.secrets.secrets.length}`;
    if (version !== this.opened.version) {
      const content = `${changes.text(SECRETS_FILE)}\n${SecretStore.linesFor(this.secrets.secrets)}`;
      this.opened = { version, workspace: await reopen({ path: SECRETS_FILE, content }) };
    }
    const compiled = await compileVariation(this.opened.workspace, records, variation);
    stopOnErrors(compiled.build.diagnostics);
    return compiled;
  }

  readerFor = (targets: string[]) => this.context.readers.find(({ adapter }) => targets.includes(adapter.id));

  editing(source: TargetReader, compiled: VariationBuild): EditContext {
    const { taken, secrets, into } = this;
    return { source, compiled, changes: this.context.changes, taken, secrets, into };
  }

  /** Carries one edit back. If `carry` refuses it, or the sources then have errors, they stay as they were. */
  async attempt(path: string, carry: () => Promise<void>): Promise<void> {
    const undo = this.context.changes.checkpoint();
    try {
      await carry();
      this.result.carried.push(path);
    } catch (error) {
      if (!(error instanceof EditRefused || error instanceof Stop)) throw error;
      undo();
      this.result.leftAlone.push({ path, why: `the edit cannot be brought back: ${error.message}` });
    }
  }
}
