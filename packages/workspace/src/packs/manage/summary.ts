// What the pack commands report of a pack.
import type { LeftAlone, Project } from "@xcaf/core";
import { canonical, describePack, groupBy, type PackEntry, packNameOf, withPacks } from "@xcaf/core/internal";
import { bufferOf } from "../../disk/content.js";
import type { Change } from "../../plan/types.js";
import type { FoundPack, OpenedPack } from "../open.js";

export interface PackUpdate {
  /** The commit that was pinned. */
  from: string;
  /** A short id and a subject for each commit since then that touches the pack, if `from` is among the latest. */
  commits: string[];
  /** Left out, with `files`, if the repository no longer has the earlier commit. */
  items?: { kind: string; name: string; change: "added" | "changed" | "removed" }[];
  /** By their paths in the pack. `diffOf` takes each. */
  files?: Change[];
}

export interface PackSummary {
  name: string;
  source: string;
  path?: string;
  /** False if it could not be opened. Little else is known of it then. */
  installed: boolean;
  commit?: string;
  digest?: string;
  /** For people, such as "xcaf sources". */
  form?: string;
  description?: string;
  /** `unselected`: by `only`. `replaced`: by one of the project's own. */
  items: { kind: string; name: string; description?: string; state: "used" | "unselected" | "replaced" }[];
  /** `lapsed`: it was given for other files. */
  consent: "not-needed" | "needed" | "given" | "lapsed";
  /** What runs code or grants a right, whether or not it is allowed. `allowPack` also lists what `only` leaves out. */
  needsConsent: { kind: string; name: string; source: string; what: string; lines: string[]; unselected?: true }[];
  leftOut: LeftAlone[];
  /** What the command did to it or, in a dry run, would do. */
  action?: "added" | "fetched" | "pinned" | "updated" | "removed" | "allowed" | "revoked";
  update?: PackUpdate;
}

/** `project` has the pack's layer, if it could be opened. */
export function summarizePack(project: Project, entry: PackEntry, opened?: OpenedPack): PackSummary {
  const name = packNameOf(entry);
  const { isAllowed, items, needsConsent } = describePack(project, name);
  const withoutConsent = entry.allow ? "lapsed" : "needed";
  return {
    name,
    source: entry.source,
    path: entry.path,
    installed: opened !== undefined,
    commit: opened?.found.pin?.commit,
    digest: opened?.digest,
    form: opened?.form,
    description: opened?.description,
    items,
    consent: needsConsent.length === 0 ? "not-needed" : isAllowed ? "given" : withoutConsent,
    needsConsent,
    leftOut: opened?.leftOut ?? [],
  };
}

/** Consent is for all of a pack's files, so it also covers what a wider `only` would take later. */
export function withUnselectedRisks(pack: PackSummary, withoutPacks: Project, opened: OpenedPack[]): PackSummary {
  if (pack.consent === "not-needed") return pack;
  const { manifest } = withoutPacks;
  const entries = manifest.packs?.map((entry) => ({ ...entry, only: undefined }));
  const whole = withPacks({ ...withoutPacks, manifest: { ...manifest, packs: entries } }, opened);
  const selected = new Set(pack.needsConsent.map(canonical));
  const others = describePack(whole, pack.name).needsConsent.filter((risk) => !selected.has(canonical(risk)));
  return {
    ...pack,
    needsConsent: [...pack.needsConsent, ...others.map((risk) => ({ ...risk, unselected: true as const }))],
  };
}

export function fileChanges(before: FoundPack, after: FoundPack): Change[] {
  const versions = [
    ...before.files.map((file) => ({ ...file, isOld: true })),
    ...after.files.map((file) => ({ ...file, isOld: false })),
  ];
  const changes = [...groupBy(versions, ({ path }) => path)].flatMap(([path, both]): Change[] => {
    const [old, fresh] = [both.find(({ isOld }) => isOld), both.find(({ isOld }) => !isOld)];
    if (old && fresh && old.executable === fresh.executable && bufferOf(old.content).equals(fresh.content)) return [];
    const action = old ? (fresh ? "update" : "delete") : "create";
    return [{ action, path, targets: [], sources: [], before: old?.content, after: fresh?.content }];
  });
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1));
}
