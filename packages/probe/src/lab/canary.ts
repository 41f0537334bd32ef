import { randomBytes } from "node:crypto";
import { memoize } from "@xcaf/core/internal";

/**
 * A canary is a random word, planted in config to see whether it reaches the model. It has only lower-case letters and
 * digits, so that it is a valid name anywhere and no runtime escapes it.
 */
export const randomWord = (): string => `x${randomBytes(7).toString("hex")}`;

/** Returns a function that gives one random word for each thing that it is asked about. */
export function canaries(): (...about: (string | number)[]) => string {
  const wordFor = memoize(randomWord);
  return (...about) => wordFor(about.join(" "));
}
