import type { Settings } from "@xcaf/core";
import type { Spot } from "./notes.js";
import { parseTool, type Tool } from "./tools.js";

/** The command that a pattern such as `git push:*` or `git push *` starts with, if that is all it says. */
export function commandPrefix(pattern: string | undefined): string | undefined {
  const prefix = pattern?.replace(/[: ]\*$/, "").trim();
  return prefix && !prefix.includes("*") ? prefix : undefined;
}

/** Each entry of `allow`, `ask` and `deny`, in that order. One that `translate` has nothing for gets a note. */
export function translatePermissions<T>(
  permissions: NonNullable<Settings["permissions"]>,
  translate: (tool: Tool, decision: "allow" | "ask" | "deny") => T | undefined,
  spot: Spot,
): T[] {
  const { allow, ask, deny, "additional-directories": folders, ...modes } = permissions;
  if (folders?.length) spot.below("additional-directories").drop(folders, "It has no such setting.");
  for (const key of Object.keys(modes)) spot.below(key).unenforced("It has no such setting.");
  return (
    [
      ["allow", allow],
      ["ask", ask],
      ["deny", deny],
    ] as const
  ).flatMap(([decision, entries = []]) =>
    entries.flatMap((entry, index) => {
      const here = spot.below(decision, index);
      const rule = translate(parseTool(entry), decision);
      if (rule === undefined && decision === "allow") here.drop(entry, "It has no rule for that.");
      else if (rule === undefined) here.unenforced(`It has no rule for ${entry}.`);
      return rule === undefined ? [] : [rule];
    }),
  );
}
