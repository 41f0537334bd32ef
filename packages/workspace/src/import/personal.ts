// No personal output is imported: its text would land in the team's sources.
import type { LeftAlone } from "@xcaf/core";
import { type LinkedFile, PERSONAL_FOLDER } from "@xcaf/core/internal";
import { trackedFiles } from "../git/history.js";
import { personalOutputs } from "../personal/paths.js";
import type { ImportContext } from "./context.js";

/** Returns a test for whether a file is a personal output. One that a teammate's commit has replaced is not. */
export function personalTest({
  workspace,
  records,
  disk,
}: ImportContext): (file: Pick<LinkedFile, "path" | "real">) => boolean {
  const paths = personalOutputs(workspace, records).map((path) => disk.inspect(path).real);
  const tracked = paths.length > 0 ? trackedFiles(workspace) : [];
  const personal = new Set(paths.filter((path) => !tracked.includes(path)));
  return ({ path, real = path }) => personal.has(real);
}

export const asPersonal = ({ path }: LinkedFile): LeftAlone => ({
  path,
  why: `it comes from ${PERSONAL_FOLDER}/, and is yours alone`,
});

export const asPersonalEdit = ({ path }: LinkedFile): LeftAlone => ({
  path,
  why: `it is a personal output, so its edit is not imported. Make the edit in its source in ${PERSONAL_FOLDER}/, and run \`xcaf apply --force\``,
});
