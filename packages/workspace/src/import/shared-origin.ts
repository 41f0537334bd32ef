// Gathers what is known of a shared file's past.
import type { Claim, SharedFormat } from "@xcaf/core";
import { canonical, getOwn, type LinkedFile, looksSecret, once, uniqueBy } from "@xcaf/core/internal";
import type { VariationBuild } from "../build/all-builds.js";
import type { Past } from "../build/past.js";
import { bufferOf, hashOf, hashOfValue } from "../disk/content.js";
import { versionOf } from "../plan/claim-records.js";
import { likeness } from "../plan/edited-entries.js";
import { readShared, recordOfClaim } from "../plan/match.js";
import type { Ownership } from "../records/formats.js";
import { localStates } from "../records/history.js";
import { wordDistance } from "../text/words.js";
import { agreement, lostToCheckout, type SharedVersions } from "./checked-out.js";
import type { ImportContext } from "./context.js";
import { best, buildBehind, sharedFileIn } from "./shared-build.js";
import type { SharedPast } from "./shared-merge.js";
import type { Survey } from "./survey.js";

/** A shared file on disk that has, or had, claims. */
export interface SharedOutput {
  file: LinkedFile;
  format: SharedFormat;
  past: SharedPast;
  /** The versions of the claims that the state or xcaf.sum has. */
  recorded: Set<string>;
  /** The build that it came from. */
  of: VariationBuild;
}

type ValueHistory = Pick<SharedPast, "storedValue" | "wasWritten" | "isOlderThan">;

/** What the stored renderings and git can tell of one file's values. */
function valueHistory(path: string, file: SharedVersions, past: Past, recorded: Set<string>): ValueHistory {
  const { committed } = file;
  const valuesInGit = ({ key, entry }: Pick<Claim, "key" | "entry">, versions = committed()) =>
    versions
      .flatMap(({ document }) => (entry ? document.at(key) : [document.at(key)]))
      .filter((value) => value !== undefined);
  return {
    storedValue({ key, entry, hash }) {
      const text = past.stored().find((each) => each.path.startsWith(`${path}#`) && hashOf(each.text) === hash)?.text;
      if (text !== undefined) return JSON.parse(text);
      return valuesInGit({ key, entry }).find((value) => hashOfValue(value) === hash);
    },
    wasWritten(claim, value) {
      if (recorded.has(versionOf(claim)) || committed().some(({ has }) => has(claim))) return true;
      // With its sources as they were committed, it is what a switch wrote, unless git has a nearer value.
      const distance = (other: unknown) => wordDistance(canonical(other), canonical(value));
      const inGit = valuesInGit(claim);
      return claim.sources.every(past.isCommitted) && inGit.every((other) => distance(other) > distance(claim.value));
    },
    isOlderThan(newer, value, claim) {
      const isAmong = (values: unknown[], one: unknown) => values.some((each) => canonical(each) === canonical(one));
      // A clone that lacks a secret renders a reference, where git has the secret itself.
      if (looksSecret(canonical(value)) && !looksSecret(canonical(newer))) return false;
      if (likeness(newer, value) === 1 || !isAmong(valuesInGit(claim), value)) return false;
      return !isAmong(valuesInGit(claim, [...committed(), ...file.earlier()]), newer);
    },
  };
}

/** After a `clean`, no earlier value shows what the file came from. */
const noValueHistory = (recorded: Set<string>): ValueHistory => ({
  storedValue: () => undefined,
  wasWritten: (claim) => recorded.has(versionOf(claim)),
  isOlderThan: () => false,
});

export function sharedOutputOf(file: LinkedFile, survey: Survey, { records }: ImportContext): SharedOutput | undefined {
  const { builds, ownership, recognized, past } = survey;
  const { path, real = path } = file;
  const recordsIn = (all: Ownership[]) => all.flatMap(({ sharedFiles }) => getOwn(sharedFiles, real) ?? []);
  const [built] = builds.flatMap(({ build }) => build.sharedFiles.filter((each) => each.path === path));
  const format = (built ?? recordsIn(ownership)[0])?.format;
  const found = format && readShared(format, bufferOf(file.content));
  if (!format || !found) return undefined;

  const [applied] = builds;
  const [local] = recordsIn(localStates(records));
  const committed = once(() => past.committed([path]).flatMap(({ bytes }) => readShared(format, bytes) ?? []));
  const claimsOf = (build: VariationBuild) => sharedFileIn(build, path, format).claims;
  const of = buildBehind({ onDisk: found, committed, claimsOf, isRecordedHere: local !== undefined }, survey);
  if (!of) return undefined;

  const current = recordsIn(ownership);
  const all = [...current, ...recordsIn(past.committedRecords())];
  const cameFrom = best(all, ({ claims }) => agreement(claims, found));
  // Unless this machine wrote the file last, a claim that some blueprint lacks may be gone by a switch.
  const versionsByBuild = once(() => builds.map((build) => new Set(claimsOf(build).map(recordOfClaim).map(versionOf))));
  const isSure = (version: string) =>
    (cameFrom === local && of === applied) || versionsByBuild().every((versions) => versions.has(version));
  const written = cameFrom && current.includes(cameFrom) ? cameFrom.claims : [];

  const ofOthers = recordsIn(recognized.map(({ outputs }) => outputs)).flatMap(({ claims }) => claims);
  const ofChosen = of === applied ? [] : claimsOf(of).map(recordOfClaim);
  const isIntact = claimsOf(of).every((claim) => found.has(recordOfClaim(claim)));
  const restored = isIntact ? [] : (past.restoredClaims(real, format)?.claims ?? []);
  const known = uniqueBy([...all.flatMap(({ claims }) => claims), ...restored, ...ofOthers, ...ofChosen], versionOf);
  const earlier = once(() => past.earlierVersions(path).flatMap((bytes) => readShared(format, bytes) ?? []));
  const versions = { onDisk: found, committed, earlier };
  const checkedOut = lostToCheckout(written, known, versions).map(versionOf);
  const lastWritten = new Set(written.map(versionOf).filter((each) => isSure(each) && !checkedOut.includes(each)));
  const recorded = new Set(current.flatMap(({ claims }) => claims.map(versionOf)));
  const usersEntries = local?.usersEntries ?? [];
  const values = past.wasCleaned(real) ? noValueHistory(recorded) : valueHistory(path, versions, past, recorded);
  return {
    file,
    format,
    of,
    recorded,
    past: { known, lastWritten, usersEntries, ...values },
  };
}
