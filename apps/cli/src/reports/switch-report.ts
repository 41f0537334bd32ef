import type { ApplyResult } from "@xcaf/workspace";
import type { Output } from "../terminal/output.js";

type Target = ApplyResult["targets"][number];

const OUTCOMES = [
  ["reaches the next subagent", ["subagent", "delayed"]],
  ["waits for a new turn", ["turn"]],
  ["needs a restart", ["restart"]],
  ["unknown", ["unknown"]],
] as const;

/** What the apply means for a session that is already running. */
export function printSwitchReport({ label, report: { changes, delayMs, lifted } }: Target, output: Output): void {
  if (changes.length + lifted.length === 0) return;
  const nameOf = ({ surface, reach, byRelay }: (typeof changes)[number]) => {
    const how = [byRelay && "by relay", reach === "delayed" && `within ${delayMs / 1000} s`].filter(Boolean).join(", ");
    return how ? `${surface} (${how})` : surface;
  };
  output.line(`In a running ${label} session:`);
  for (const [outcome, reaches] of OUTCOMES) {
    const names = changes.filter(({ reach }) => reaches.some((each) => each === reach)).map(nameOf);
    if (names.length > 0)
      output.line(`  ${outcome}: ${names.join(", ")}`, reaches[0] === "subagent" ? undefined : "yellow");
  }
  const awaiting = changes.filter(({ needs }) => needs.length > 0).map(({ surface }) => surface);
  if (awaiting.length > 0) output.line(`  needs your trust or approval: ${awaiting.join(", ")}`, "yellow");
  if (lifted.length > 0) output.line(`  no longer in force: ${lifted.join("; ")}`, "yellow");
}
