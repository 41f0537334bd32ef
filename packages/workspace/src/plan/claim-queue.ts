import { canonical } from "@xcaf/core/internal";
import type { Claimed } from "./claim-state.js";

/** The claims at or below one key, in order. */
interface Group<T> {
  claims: T[];
  /** No claim from the one being written up to this index is in the file, so a search can start here. */
  absentUntil: number;
}

/** Claims in the order in which they are written. It finds the later ones that decide where a new one goes. */
export class ClaimQueue<T extends Claimed> {
  private readonly groups = new Map<string, Group<T>>();
  /** For each claim, its index in the group of each part of its key, by that part's length. */
  private readonly indexes = new Map<T, number[]>();

  constructor(claims: T[]) {
    for (const claim of claims) {
      const indexAt = (depth: number) => this.groupOf(claim, depth).claims.push(claim) - 1;
      this.indexes.set(claim, [0, ...claim.key.map((_, index) => index + 1)].map(indexAt));
    }
  }

  /** `claim` and the later ones whose keys have the same first `depth` parts. */
  from(claim: T, depth: number): T[] {
    return this.groupOf(claim, depth).claims.slice(this.indexOf(claim, depth));
  }

  /** The first of those that is in the file. Claims have to be asked about in their order. */
  firstPresent(claim: T, depth: number, isPresent: (claim: T) => boolean): T | undefined {
    const group = this.groupOf(claim, depth);
    const { claims } = group;
    group.absentUntil = Math.max(group.absentUntil, this.indexOf(claim, depth));
    while (group.absentUntil < claims.length && !isPresent(claims[group.absentUntil] as T)) group.absentUntil++;
    return claims[group.absentUntil];
  }

  /** Notes that these claims were added together, though others of their group may stand between them. */
  noteAdded(first: T, added: T[], depth: number): void {
    const start = this.indexOf(first, depth);
    const ahead = added.find((claim, offset) => this.indexOf(claim, depth) !== start + offset);
    const group = this.groupOf(first, depth);
    if (ahead) group.absentUntil = Math.min(group.absentUntil, this.indexOf(ahead, depth));
  }

  /** A claim that is not in the queue comes before all that are. */
  private indexOf(claim: T, depth: number): number {
    return this.indexes.get(claim)?.[depth] ?? 0;
  }

  private groupOf({ key }: T, depth: number): Group<T> {
    const id = canonical(key.slice(0, depth));
    const group = this.groups.get(id) ?? { claims: [], absentUntil: 0 };
    this.groups.set(id, group);
    return group;
  }
}
