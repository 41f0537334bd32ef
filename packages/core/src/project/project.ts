import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Manifest, ManifestFields, Origin } from "../model/kinds.js";
import type { ProjectVariables } from "../variables/project-variables.js";
import { type SecretVariable, secretsAmong } from "../variables/secrets.js";
import type { Layer } from "./layer.js";

/** All that the sources say. Nothing is kept outside the value, so a copy of it is as good as the original. */
export interface Project {
  manifest: ManifestFields<"project"> & { origin?: Origin };
  /** The default targets at user level, from a `global` manifest. */
  globalTargets: string[];
  blueprints: ReadonlyMap<string, Manifest<"blueprint">>;
  diagnostics: Diagnostic[];
  /** @internal Packs, bases, the project's own sources, and then personal ones. A later resource replaces one of the same name. */
  layers: Layer[];
  /** @internal The targets that are listed as `NAME:own`. */
  ownOnly: string[];
  /** @internal */
  variables: ProjectVariables;
  /** @internal */
  briefs: ReadonlyMap<string, Manifest<"brief">>;
  /** @internal Names whose manifests have errors. A reference to one is not reported as a second error. */
  brokenNames: string[];
  /** @internal Set if there are personal sources: the project without them. */
  team?: Project;
}

export const secretsOf = ({ variables }: Project): SecretVariable[] => secretsAmong(variables.local);

export const withSecretsByReference = (project: Project): Project => ({
  ...project,
  variables: { ...project.variables, secretsByReference: true },
  ...(project.team && { team: withSecretsByReference(project.team) }),
});
