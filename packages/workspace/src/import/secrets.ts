import type { Diagnostic } from "@xcaf/core";
import { fileNameOf, SECRETS_FILE, type Secret, SecretStore } from "@xcaf/core/internal";
import { workspaceProblems } from "../diagnostics/problems.js";
import type { Workspace } from "../sources/open.js";
import type { SourceChanges } from "./sources.js";

const IGNORE_FILE = "xcaf/.gitignore";

/** The variables that the file of secrets already defines. */
export const secretNames = (changes: SourceChanges): string[] => changes.text(SECRETS_FILE).match(/^[\w-]+/gm) ?? [];

/** An edit that was refused may have found a secret that no source refers to. */
export const isReferredTo = ({ variable }: Secret, changes: SourceChanges, { sources }: Workspace): boolean =>
  [...changes.files.keys(), ...sources.map(({ path }) => path)].some((path) =>
    changes.text(path).includes(`{var.${variable}}`),
  );

/** Appends the secrets to their file, and makes sure that git ignores it. */
export function saveSecrets(secrets: Secret[], changes: SourceChanges): Diagnostic[] {
  if (secrets.length === 0) return [];
  const append = (path: string, lines: string) => changes.edit(path, (text) => text.replace(/[^\n]$/, "$&\n") + lines);
  append(SECRETS_FILE, SecretStore.linesFor(secrets));
  const name = fileNameOf(SECRETS_FILE);
  if (!changes.text(IGNORE_FILE).split(/\r?\n/).includes(name)) append(IGNORE_FILE, `${name}\n`);
  return secrets.map(({ path, variable }) => workspaceProblems.SECRET_MOVED({ file: path }, variable, SECRETS_FILE));
}
