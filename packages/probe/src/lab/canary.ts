import { randomBytes } from "node:crypto";
import { memoize } from "@xcaf/core/internal";

/** Lower-case letters and digits only, so that it can be any name and no runtime escapes it. */
export const randomWord = (): string => `x${randomBytes(7).toString("hex")}`;

/** Returns a function that gives one random word for each thing that it is asked about. */
export function canaries(): (...about: (string | number)[]) => string {
  const wordFor = memoize(randomWord);
  return (...about) => wordFor(about.join(" "));
}
