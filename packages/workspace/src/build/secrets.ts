// Keeps the value of a secret out of every file that git would add.
import { join } from "node:path";
import type { Build, BuiltClaim, BuiltFile, Diagnostic } from "@xcaf/core";
import { canonical, getOwn, hasErrors, type SecretVariable, secretsOf, withoutRepeats } from "@xcaf/core/internal";
import type { Snapshot } from "../commit/transaction.js";
import { workspaceProblems } from "../diagnostics/problems.js";
import { bufferOf, hashOf, hashOfValue } from "../disk/content.js";
import { filesAt } from "../git/history.js";
import { keptOutOfGit } from "../git/ignore.js";
import { findRepository, readText } from "../git/repository.js";
import type { Plan } from "../plan/plan.js";
import type { SecretHashes } from "../plan/sum.js";
import { type History, localStates } from "../records/history.js";
import { originalPath } from "../records/paths.js";
import type { Workspace } from "../sources/open.js";

/** A shorter value, such as a password that is a word, counts only in outputs whose source refers to it. */
const UNMISTAKABLE_CHARS = 12;

export interface PlacedSecrets {
  build: Build;
  hashes: SecretHashes;
  errors: Diagnostic[];
  /** What to say if the file at `path` is written, since it then gets a reference. */
  notices: { path: string; diagnostic: Diagnostic }[];
}

/** A whole file or a claim, with the same output as it is when secrets are references. */
interface Output<T> {
  path: string;
  built: T;
  byReference: T | undefined;
  textOf(output: T): string;
  hashOf(output: T): string;
}

const holds = (text: string, { value }: SecretVariable) =>
  text.includes(value) || text.replaceAll("\\/", "/").includes(JSON.stringify(value).slice(1, -1));

class SecretPlacer {
  readonly hashes = new Map<string, string | undefined>();
  readonly errors: Diagnostic[] = [];
  readonly notices: PlacedSecrets["notices"] = [];
  private readonly isIgnored;
  private readonly isUnderGit: boolean;

  constructor(
    private readonly workspace: Workspace,
    private readonly snapshot: Snapshot,
    /** What only the build with references has to say. */
    private readonly remarks: Diagnostic[],
    /** The personal outputs, which git will ignore. */
    private readonly personal: string[] = [],
  ) {
    const { outputRoot } = snapshot;
    this.isIgnored = keptOutOfGit(workspace, outputRoot, { withoutXcafLists: true });
    this.isUnderGit = Boolean(
      findRepository(workspace.fs, outputRoot) ?? readText(workspace.fs, join(outputRoot, ".gitignore")),
    );
  }

  /** The version of an output to write. */
  place<T extends BuiltFile | BuiltClaim>(output: Output<T>): T {
    const { path, built, byReference, textOf, hashOf } = output;
    // An adapter may have escaped part of a secret, which then shows only as a difference between the two builds.
    const isVaried = byReference !== undefined && textOf(byReference) !== textOf(built);
    const found = this.secretsIn(textOf(built), built.sources);
    const secrets = found.length === 0 && isVaried ? this.secretsIn(undefined, built.sources) : found;
    const [first] = secrets;
    if (!first) return built;
    const reference =
      byReference && this.secretsIn(textOf(byReference), built.sources).length === 0 ? byReference : undefined;
    this.hashes.set(hashOf(built), reference && hashOf(reference));
    const { real } = this.snapshot.disk.inspect(path);
    if (this.isIgnored(real) || (this.isUnderGit && this.personal.includes(path))) return built;

    const isUsersOwn = !this.wasWrittenByXcaf(real, hashOf(built));
    const isThere = secrets.every((secret) => holds(this.usersText(real), secret));
    if (isUsersOwn && (isThere || (!this.isUnderGit && this.wasImported(real)))) return built;
    const remarks = this.remarks.filter(
      ({ file = "", target }) => built.sources.includes(file) && (!target || built.targets.includes(target)),
    );
    // Any other remark is an adapter's, which says that its runtime would not resolve the reference.
    if (reference && remarks.every(({ code }) => code === "SECRET_REFERENCED")) {
      this.notices.push(...remarks.map((diagnostic) => ({ path, diagnostic })));
      return reference;
    }
    if (this.isUnderGit && !isThere && !secrets.every((secret) => holds(this.committedText(real), secret)))
      this.errors.push({
        ...workspaceProblems.SECRET_EXPOSED({ file: path }, first.variable, real),
        target: built.targets.length === 1 ? built.targets[0] : undefined,
      });
    return built;
  }

  /** With no `text`, all that the sources refer to. */
  private secretsIn(text: string | undefined, sources: string[]): SecretVariable[] {
    const isReferredTo = ({ variable }: SecretVariable) =>
      [...this.workspace.sources, ...(this.workspace.personal?.sources ?? [])].some(
        ({ path, content }) => sources.includes(path) && bufferOf(content).includes(`{var.${variable}}`),
      );
    return secretsOf(this.workspace.project).filter((secret) =>
      text === undefined
        ? isReferredTo(secret)
        : holds(text, secret) && (secret.value.length >= UNMISTAKABLE_CHARS || isReferredTo(secret)),
    );
  }

  private claimsAt(real: string) {
    return localStates(this.snapshot.records).flatMap(({ sharedFiles }) => getOwn(sharedFiles, real) ?? []);
  }

  /** The first releases gave a new target the value itself. */
  private wasWrittenByXcaf = (real: string, hash: string) =>
    this.claimsAt(real).some(({ claims }) =>
      claims.some((claim) => claim.hash === hash && !claim.adopted && claim.original === undefined),
    );

  private wasImported = (real: string) =>
    this.claimsAt(real).some(
      ({ claims, setAside }) => setAside || claims.some(({ adopted, original }) => adopted || original !== undefined),
    );

  /** What the file has, and what a switch has taken out of it. */
  private usersText(real: string): string {
    const { disk, records } = this.snapshot;
    const original = localStates(records).flatMap(({ originals }) => getOwn(originals, real) ?? [])[0];
    const kept = original && disk.inspect(originalPath(real, original.adopted)).bytes;
    return [disk.inspect(real).bytes, kept, canonical(this.claimsAt(real).map(({ setAside }) => setAside))].join("\n");
  }

  private committedText = (path: string) =>
    `${filesAt({ ...this.workspace, root: this.snapshot.outputRoot }, [{ revision: "HEAD", path }])[0] ?? ""}`;
}

/** xcaf.sum names each restriction, and a deny rule may hold a secret. */
function withMaskedRestrictions(ledgers: Build["ledgers"], secrets: SecretVariable[]): Build["ledgers"] {
  const masked = (text: string) =>
    secrets.reduce((rest, { variable, value }) => rest.replaceAll(value, () => `\${var.${variable}}`), text);
  return ledgers.map((ledger) => ({ ...ledger, restrictions: ledger.restrictions.map(masked) }));
}

/**
 * An output keeps a secret if git ignores its file, or if the user's own file already has it. Otherwise it gets a
 * reference to an environment variable, from `referring`, or else an error.
 */
export function placeSecrets(workspace: Workspace, snapshot: Snapshot, build: Build, referring: Build): PlacedSecrets {
  const usual = new Set(build.diagnostics.map(canonical));
  const placer = new SecretPlacer(
    workspace,
    snapshot,
    referring.diagnostics.filter((each) => each.severity !== "info" && !usual.has(canonical(each))),
    build.personal?.paths,
  );
  const { files: otherFiles = [], sharedFiles: otherShared = [] } = hasErrors(referring.diagnostics) ? {} : referring;
  const filesByPath = new Map(otherFiles.map((file) => [file.path, file]));
  const files = build.files.map((built) =>
    placer.place({
      path: built.path,
      built,
      byReference: filesByPath.get(built.path),
      textOf: ({ content }) => `${bufferOf(content)}`,
      hashOf: ({ content }) => hashOf(content),
    }),
  );
  const sharedFiles = build.sharedFiles.map((file) => {
    const { path } = file;
    const byKey = new Map(
      otherShared.find((other) => other.path === path)?.claims.map((claim) => [canonical(claim.key), claim]),
    );
    const claims = file.claims.map((built) =>
      placer.place({
        path,
        built,
        byReference: built.entry ? undefined : byKey.get(canonical(built.key)),
        textOf: ({ key, value }) => canonical([key, value]),
        hashOf: ({ value }) => hashOfValue(value),
      }),
    );
    return { ...file, claims };
  });
  const masked = (ledgers: Build["ledgers"]) => withMaskedRestrictions(ledgers, secretsOf(workspace.project));
  const personal = build.personal && { ...build.personal, teamLedgers: masked(build.personal.teamLedgers) };
  return {
    build: { ...build, files, sharedFiles, ledgers: masked(build.ledgers), personal },
    hashes: placer.hashes,
    errors: withoutRepeats(placer.errors),
    notices: placer.notices,
  };
}

/**
 * If a secret's variable has gone, as after a `git clean`, the imported file that is about to change has its only copy.
 */
export function onlyCopiesOfSecrets({ steps }: Plan, { diagnostics }: Build, { state }: History): Plan["backUps"] {
  const lacking = diagnostics.flatMap(({ code, file }) => (code === "SECRET_REFERENCED" ? file : []));
  const hasImportedServer = (real: string) =>
    getOwn(state.sharedFiles, real)?.claims.some(({ adopted, surface }) => adopted && surface === "mcp");
  return steps.flatMap(({ real, before, sources, forced }) =>
    before && !forced && sources.some((source) => lacking.includes(source)) && hasImportedServer(real)
      ? [{ real, bytes: bufferOf(before) }]
      : [],
  );
}
