import { isUtf8 } from "node:buffer";
import { canonical, getOwn, isRecord } from "@xcaf/core/internal";
import { bufferOf, hashOfValue } from "../disk/content.js";
import type { State } from "../records/formats.js";
import { hasRenderings, MOST_RENDERING_BYTES, type StoredRendering } from "../records/renderings.js";
import { ofTargets, type PlanInput } from "./types.js";

/** The texts of the outputs that differ from what `state` had, for a later three-way merge. */
export function newRenderings(input: PlanInput, state: State, next: State): StoredRendering[] {
  const { build, disk } = input;
  const { files = {}, sharedFiles = {} } = hasRenderings(disk) ? state : {};
  const isPlanned = ({ targets, sources }: { targets: string[]; sources: string[] }) =>
    sources.length > 0 && ofTargets(targets, input).length > 0;
  const texts = build.files.filter(isPlanned).flatMap(({ path, sources, content }) => {
    const isNew = getOwn(files, path)?.rendered !== getOwn(next.files, path)?.rendered;
    const isText = content.length <= MOST_RENDERING_BYTES && (typeof content === "string" || isUtf8(content));
    return isNew && isText
      ? [{ path, sources, text: typeof content === "string" ? content : `${bufferOf(content)}` }]
      : [];
  });
  const values = build.sharedFiles.flatMap(({ path, claims }) => {
    const known = new Set(getOwn(sharedFiles, path)?.claims.map(({ hash }) => hash));
    return claims
      .filter((claim) => isPlanned(claim) && isRecord(claim.value) && !known.has(hashOfValue(claim.value)))
      .map(({ key, sources, value }) => ({ path: `${path}#${key.join(".")}`, sources, text: canonical(value) }));
  });
  return [...texts, ...values];
}
