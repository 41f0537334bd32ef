import type { Adapter, Note, Output, RenderInput, Resource } from "@xcaf/core";
import { describe, type KeyPath } from "@xcaf/core/internal";

/** One run of an adapter's `render`: what it was given, and the notes so far. */
export interface Rendering {
  input: RenderInput;
  /** The runtime's name, for messages. */
  runtime: string;
  notes: Note[];
}

/** The key being written, and how to say what became of its value. */
export interface Spot<R extends Resource = Resource> {
  input: RenderInput;
  resource: R;
  /** A value is left out. */
  drop(value: unknown, why: string): undefined;
  /** A value is written, but will not act quite as it reads. */
  warn(why: string): undefined;
  /** The runtime will allow something that this key forbids. */
  unenforced(why: string): undefined;
  below(...keys: KeyPath): Spot<R>;
  /** Another of the resource's own keys. */
  beside(key: string): Spot<R>;
}

export function spotOf<R extends Resource>(rendering: Rendering, resource: R, key: KeyPath = []): Spot<R> {
  const { input, runtime, notes } = rendering;
  const field = key.findLast((step) => typeof step === "string");
  const subject = `${field ? `"${field}" of ` : ""}the ${describe(resource)}`;
  const warn = (code: string, message: string, remedy: string, restriction?: boolean): undefined => {
    notes.push({ code, severity: "warning", message, remedy, resource, key, restriction });
  };
  return {
    input,
    resource,
    drop: (value, why) =>
      warn(
        "VALUE_DROPPED",
        `${JSON.stringify(value)} in ${subject} is dropped for ${runtime}. ${why}`,
        "Change it, give this target its own value in an override file, or pass it verbatim with `native`.",
      ),
    unenforced: (why) =>
      warn(
        "RESTRICTION_UNENFORCED",
        `${runtime} will not fully enforce ${subject}. ${why}`,
        "Restrict it in the runtime's own settings, or leave the resource out with `except`.",
        true,
      ),
    warn: (why) =>
      warn(
        "VALUE_CHANGED",
        `${runtime} treats ${subject} differently. ${why}`,
        "If that matters, give this target its own version in an override file.",
      ),
    beside: (other) => spotOf(rendering, resource, [other]),
    below: (...keys) => spotOf(rendering, resource, [...key, ...keys]),
  };
}

/** A `render` made of parts, each of which returns some outputs. */
export const renderParts =
  (runtime: string, parts: ((rendering: Rendering) => Output[])[]): Adapter["render"] =>
  (input) => {
    const rendering: Rendering = { input, runtime, notes: [] };
    return { outputs: parts.flatMap((part) => part(rendering)), notes: rendering.notes };
  };
