import { catalogue } from "@xcaf/core/internal";

export const probeProblems = catalogue({
  RUNTIME_HUNG: [
    "error",
    (runtime: string, seconds: number, stderr: string) => [
      `${runtime} did nothing for ${seconds} seconds, and was stopped.${stderr && ` It last said: ${stderr}`}`,
      "Check that it starts by hand. On a slow machine, raise --timeout.",
    ],
  ],
  RUNTIME_FAILED: [
    "error",
    (runtime: string, why: string) => [
      `${runtime} did not finish its session: ${why}`,
      "Check that it starts by hand.",
    ],
  ],
  RUNTIME_NOT_SCRIPTABLE: [
    "error",
    (runtime: string) => [
      `${runtime} cannot be pointed at a scripted model.`,
      "`xcaf probe --behavioral` tests it with your own login.",
    ],
  ],
  NO_SUBAGENT_TO_OBSERVE: [
    "error",
    (runtime: string) => [
      `--behavioral tests what a subagent obeys, and ${runtime} has no subagents.`,
      "Leave the flag out, to measure what its main agent is sent.",
    ],
  ],
  CANCELLED: ["error", () => ["Stopped on request.", "The runtime has been ended, and its throwaway files removed."]],
  CONSENT_NEEDED: [
    "error",
    (runtime: string) => [
      `--behavioral runs ${runtime} with your own login, which may cost money.`,
      "Run it in a terminal and answer the question, or pass --yes.",
    ],
  ],
  NOTHING_MEASURED: [
    "error",
    (why: string) => [`Every experiment was inconclusive. ${why}`, "Check that the runtime starts by hand."],
  ],
  NOT_A_BOUNDARY: [
    "error",
    (path: string) => [
      `${path} is in the way, and is not a boundary record.`,
      "Move it, or give --record another path.",
    ],
  ],
  NOT_APPLIED: [
    "error",
    (target: string) => [`Nothing has been applied for ${target}.`, "Run `xcaf apply`, or name a blueprint."],
  ],
});
