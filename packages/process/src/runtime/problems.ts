import { catalogue } from "@xcaf/core/internal";

export const runtimeProblems = catalogue({
  RUNTIME_UNSUPPORTED: [
    "error",
    (runtime: string) => [`The adapter for ${runtime} does not say how to run it.`, "Choose another target."],
  ],
  ARGUMENTS_TOO_LONG: [
    "error",
    (bin: string) => [
      `${bin} cannot be started: its arguments, such as a prompt, are longer than the system allows.`,
      "Put the long text in a file, and name that file in the prompt.",
    ],
  ],
  RUNTIME_MISSING: [
    "error",
    (runtime: string, bin: string, cause: string) => [
      `${runtime} cannot be started: ${bin} ${cause === "ENOENT" ? "was not found" : `failed with ${cause}`}.`,
      "Install it, or give its path with --bin.",
    ],
  ],
});
