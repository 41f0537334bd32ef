import { hashOfValue } from "../disk/content.js";

/** Stands for one entry, wherever edits move it. */
interface Entry {
  hash: string;
}

/** Finds a list's entries by the hashes of their values. */
export class EntryIndex {
  private readonly inOrder: Entry[] = [];
  private readonly byHash = new Map<string, Set<Entry>>();

  constructor(list: unknown[]) {
    for (const [index, value] of list.entries()) this.add(index, value);
  }

  has(hash: string): boolean {
    return this.byHash.has(hash);
  }

  hashAt(index: number): string {
    return this.inOrder[index]?.hash ?? "";
  }

  /** -1 if no entry has this hash. */
  lastIndexOf(hash: string): number {
    const [entry, twin] = this.byHash.get(hash) ?? [];
    if (twin) return this.inOrder.findLastIndex((each) => each.hash === hash);
    return entry ? this.inOrder.indexOf(entry) : -1;
  }

  add(index: number, value: unknown): void {
    const entry = { hash: hashOfValue(value) };
    this.inOrder.splice(index, 0, entry);
    this.byHash.set(entry.hash, (this.byHash.get(entry.hash) ?? new Set<Entry>()).add(entry));
  }

  remove(index: number): void {
    for (const entry of this.inOrder.splice(index, 1)) {
      const alike = this.byHash.get(entry.hash);
      alike?.delete(entry);
      if (alike?.size === 0) this.byHash.delete(entry.hash);
    }
  }

  replace(index: number, value: unknown): void {
    this.remove(index);
    this.add(index, value);
  }
}
