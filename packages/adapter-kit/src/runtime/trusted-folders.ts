import { isWithin } from "./launch.js";

/** Whether a `trustedFolders.json`, as Gemini CLI and its forks keep one, trusts a folder. */
export function isTrustedBy(trustedFolders: Record<string, unknown>, folder: string): boolean {
  // The longest path that covers the folder decides.
  const [, level = "DO_NOT_TRUST"] =
    Object.entries(trustedFolders)
      .filter(([path, rule]) => isWithin(rule === "TRUST_PARENT" ? path.replace(/[/\\][^/\\]*$/, "") : path, folder))
      .sort(([a], [b]) => b.length - a.length)[0] ?? [];
  return level !== "DO_NOT_TRUST";
}
