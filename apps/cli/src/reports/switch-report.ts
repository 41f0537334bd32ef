import type { ApplyResult } from "@xcaf/workspace";
import type { Output } from "../terminal/output.js";

type Target = ApplyResult["targets"][number];

const outcomesFor = (next: string) =>
  [
    [`with the next ${next}`, ["subagent", "delayed"]],
    ["with the next prompt", ["turn"]],
    ["after a restart", ["restart"]],
    ["perhaps only after a restart (not measured)", ["unknown"]],
  ] as const;

/** What the apply means for a session that is already running. */
export function printSwitchReport({ label, report }: Target, output: Output): void {
  const { changes, delayMs, lifted, hasSubagents = true } = report;
  const nameOf = ({ surface, reach, byRelay }: (typeof changes)[number]) => {
    const how = [byRelay && "by relay", reach === "delayed" && `within ${delayMs / 1000} s`].filter(Boolean).join(", ");
    return how ? `${surface} (${how})` : surface;
  };
  if (changes.length > 0) output.line(`If ${label} is already running, the changes take effect:`);
  for (const [outcome, reaches] of outcomesFor(hasSubagents ? "subagent" : "request")) {
    const names = changes.filter(({ reach }) => reaches.some((each) => each === reach)).map(nameOf);
    if (names.length > 0)
      output.line(`  ${outcome}: ${names.join(", ")}`, reaches[0] === "subagent" ? undefined : "yellow");
  }
  const awaiting = changes.filter(({ needs }) => needs.length > 0).map(({ surface }) => surface);
  if (awaiting.length > 0) output.line(`  only once you trust or approve them: ${awaiting.join(", ")}`, "yellow");
  if (lifted.length > 0) output.line(`No longer in force for ${label}: ${lifted.join("; ")}`, "yellow");
}
