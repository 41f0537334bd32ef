import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { SourceFile } from "../manifest/source-file.js";
import { parseVariables, type Variables } from "./vars-file.js";

export const VARS_FILE = /^xcaf\/project\.(?:([^/]+)\.vars|vars|vars\.local)$/;

/** Every value that `${var.NAME}` and `${env.NAME}` can read. Among the variables, a later key here wins. */
export interface ProjectVariables {
  /** From `xcaf/project.vars`, then from the caller's variables file. */
  shared: Variables;
  byTarget: { target: string; file: string; variables: Variables }[];
  /** From `xcaf/project.vars.local`. */
  local: Variables;
  /** Only the names in `allowed-env-vars`. A value is undefined where that variable is not set. */
  env: ReadonlyMap<string, string | undefined>;
  /** Servers get a reference to an environment variable in place of each secret. */
  secretsByReference?: boolean;
}

const merged = (...ranked: (Variables | undefined)[]): Variables =>
  new Map(ranked.flatMap((each) => [...(each ?? [])]));

export function readVariables(
  files: SourceFile[],
  varFile: SourceFile | undefined,
  env: ProjectVariables["env"],
  report: Diagnostic[],
): ProjectVariables {
  const varFiles = files.filter(({ path }) => VARS_FILE.test(path));
  const parsed = new Map(varFiles.map((file) => [file.path, parseVariables(file, report)]));
  return {
    shared: merged(parsed.get("xcaf/project.vars"), varFile && parseVariables(varFile, report)),
    byTarget: [...parsed].flatMap(([file, variables]) => {
      const target = VARS_FILE.exec(file)?.[1];
      return target ? [{ target, file, variables }] : [];
    }),
    local: merged(parsed.get("xcaf/project.vars.local")),
    env,
  };
}

/** The values for a target with these names: its id, then its aliases. */
export function valuesFor(
  { shared, byTarget, local, env, secretsByReference }: ProjectVariables,
  targetNames: string[],
) {
  const ofTarget = targetNames.map((name) => byTarget.find(({ target }) => target === name)?.variables);
  return { variables: merged(shared, ...ofTarget, local), env, secretsByReference };
}
