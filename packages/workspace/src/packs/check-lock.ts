// Whether xcaf.lock and `packs` agree.
import type { Diagnostic, Project } from "@xcaf/core";
import { packSourceProblems } from "../diagnostics/pack-sources.js";
import { Stop } from "../diagnostics/problems.js";
import { describePin, keyOf, markersLeft, PACK_LOCK, type PackLock, type Pin, pinsFor } from "./lock-file.js";
import { listedPack, listedPacks, pinKeyOf } from "./open.js";

/** The pins that an entry has. An entry that is not valid has none, so that it can stay while another is removed. */
export function usedPins({ pins }: PackLock, { packs = [] }: Project["manifest"]): Pin[] {
  const keys = packs.flatMap((entry) => {
    try {
      return pinKeyOf(listedPack(entry)) ?? [];
    } catch (error) {
      if (error instanceof Stop) return [];
      throw error;
    }
  });
  const used = new Set(keys.map(keyOf));
  return pins.filter((pin) => used.has(keyOf(pin)));
}

/** An unused pin harms no apply, but the committed files should agree. */
export function checkPackLock(lock: PackLock, manifest: Project["manifest"]): Diagnostic[] {
  if (lock.hasConflict) return [markersLeft()];
  const used = new Set(usedPins(lock, manifest));
  const unpinned = listedPacks(manifest).filter((pack) => {
    const key = pinKeyOf(pack);
    return key && pinsFor(lock, key).length === 0;
  });
  return [
    ...unpinned.map(({ at, name }) => packSourceProblems.PACK_NOT_PINNED(at, name)),
    ...lock.pins
      .filter((pin) => !used.has(pin))
      .map((pin) => packSourceProblems.PACK_PIN_UNUSED({ file: PACK_LOCK }, describePin(pin))),
  ];
}
