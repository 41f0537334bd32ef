import type { Claim } from "@xcaf/core";
import { getOwn, isRecord } from "@xcaf/core/internal";
import type { Spot } from "./notes.js";

type Values = Record<string, unknown>;

/** What a runtime takes as the value of a setting. */
export interface ValueShape {
  /** For messages, such as "a list". */
  takes: string;
  /** Looks no deeper than the value itself. */
  accepts(value: unknown): boolean;
  /** The shape of a member of an accepted list or map. Undefined if any value will do. */
  member?(name: string, container: unknown): ValueShape | undefined;
  required?: string[];
}

const where = (takes: string, accepts: (value: unknown) => boolean): ValueShape => ({ takes, accepts });
const wordsIn = (words: string) => words.split(/\s+/).filter(Boolean);

const text = where("text", (value) => typeof value === "string");
const list = (entry?: ValueShape): ValueShape => ({ takes: "a list", accepts: Array.isArray, member: () => entry });

/** The parts from which an adapter describes a settings file. Names and choices are separated by spaces. */
export const shapes = {
  where,
  text,
  flag: where("true or false", (value) => typeof value === "boolean"),
  number: where("a number", (value) => typeof value === "number"),
  whole: (least: number) =>
    where(`a whole number from ${least}`, (value) => Number.isSafeInteger(value) && Number(value) >= least),
  oneOf: (choices: string) =>
    where(wordsIn(choices).join(" or "), (value) => wordsIn(choices).includes(value as string)),
  list,
  texts: list(text),
  /** A map with any keys. */
  map: (value?: ValueShape): ValueShape => ({ takes: "a map", accepts: isRecord, member: () => value }),
  /** A map with known keys. One entry of `known` can name several. Other keys take anything. */
  keys(known: Record<string, ValueShape>, required = ""): ValueShape {
    const byName = new Map(Object.entries(known).flatMap(([names, one]) => wordsIn(names).map((name) => [name, one])));
    return {
      takes: required ? `a map with ${wordsIn(required).join(" and ")}` : "a map",
      accepts: isRecord,
      member: (name) => byName.get(name),
      required: wordsIn(required),
    };
  },
  either: (...choices: ValueShape[]): ValueShape => ({
    takes: choices.map(({ takes }) => takes).join(", or "),
    accepts: (value) => choices.some(({ accepts }) => accepts(value)),
    member: (name, container) => choices.find(({ accepts }) => accepts(container))?.member?.(name, container),
  }),
};

/** A key's value, or with `entry` an entry of its list, that does not have its shape. */
export interface WrongValue extends Claim {
  takes: string;
}

interface Sifted {
  /** Undefined if nothing is left. */
  kept: unknown;
  wrong: WrongValue[];
}

/** An entry is kept whole or not at all, since a file's entries are told apart by their values. */
function siftList(list: unknown[], shape: ValueShape, key: string[]): Sifted {
  const entryShape = shape.member?.("", list);
  const wrong = list.flatMap((value) => {
    const [fault] = sift(value, entryShape, []).wrong;
    return fault ? [{ key, value, entry: true, takes: [...fault.key, fault.takes].join(": ") }] : [];
  });
  return { kept: list.filter((entry) => !wrong.some(({ value }) => value === entry)), wrong };
}

function sift(value: unknown, shape: ValueShape | undefined, key: string[], fallback?: unknown): Sifted {
  if (value === undefined || !shape) return { kept: value, wrong: [] };
  const refuse = () => ({ kept: sift(fallback, shape, key).kept, wrong: [{ key, value, takes: shape.takes }] });
  if (!shape.accepts(value)) return refuse();
  if (Array.isArray(value)) return siftList(value, shape, key);
  if (!isRecord(value)) return { kept: value, wrong: [] };
  const members = Object.entries(value).map(([name, inner]) => {
    const innerFallback = isRecord(fallback) ? getOwn(fallback, name) : undefined;
    return { name, ...sift(inner, shape.member?.(name, value), [...key, name], innerFallback) };
  });
  const kept = Object.fromEntries(members.map((member) => [member.name, member.kept]));
  if (shape.required?.some((name) => kept[name] === undefined)) return refuse();
  return { kept, wrong: members.flatMap(({ wrong }) => wrong) };
}

/** `values` without the smallest parts that are wrong. Where `fallback` has a right value for one, that is kept. */
export const withoutWrongValues = (values: Values, shape: ValueShape, fallback?: Values) =>
  sift(values, shape, [], fallback) as { kept: Values; wrong: WrongValue[] };

/** Warns of each value under `native` that does not have its shape. `effect` says what the runtime then does. */
export function checkNative(shape: ValueShape, effect: string, spot: Spot): void {
  for (const { key, value, entry, takes } of withoutWrongValues(spot.resource.native, shape).wrong) {
    // A null is not written: it takes a key away.
    if (value === null && !entry) continue;
    const subject = `${entry ? "An entry of " : ""}${key.join(".")}`;
    spot.beside("native").warn(`${subject} is ${JSON.stringify(value)}, but takes ${takes}. ${effect}`);
  }
}
