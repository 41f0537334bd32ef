import { catalogue } from "@xcaf/core/internal";

export const runtimeProblems = catalogue({
  RUNTIME_UNSUPPORTED: [
    "error",
    (runtime: string) => [`The adapter for ${runtime} does not say how to run it.`, "Choose another target."],
  ],
  RUNTIME_MISSING: [
    "error",
    (runtime: string, bin: string, cause: string) => [
      `${runtime} cannot be started: ${bin} ${cause === "ENOENT" ? "was not found" : `failed with ${cause}`}.`,
      "Install it, or give its path with --bin.",
    ],
  ],
});
