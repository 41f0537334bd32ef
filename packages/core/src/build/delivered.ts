import { bytesOf } from "../manifest/source-file.js";
import type { Delivered } from "../policy/evaluate.js";
import type { Ledger } from "./ledger.js";
import { sourcesOf, type TargetOutput } from "./outputs.js";

/** All that a target is given, by file or by relay, for policies to check. */
export function deliveredTo(ledger: Ledger, outputs: TargetOutput[]): Delivered[] {
  const written = outputs
    .filter(({ targets }) => targets.includes(ledger.target))
    .map((owned) => {
      const { output } = owned;
      const text = () =>
        "claims" in output
          ? output.claims
              .map(({ key, value }) => `${key.map((part) => `"${part}":`).join(" ")} ${JSON.stringify(value, null, 1)}`)
              .join("\n")
          : new TextDecoder().decode(bytesOf(output.content));
      return { path: output.path, surface: output.surface, text, source: sourcesOf(owned)[0] };
    });
  const relayOnly = ledger.texts.filter(({ files }) => files.length === 0);
  return [
    ...written,
    ...relayOnly.map(({ id, surface, text, sources }) => ({
      path: `the ${id}`,
      surface,
      text: () => text,
      source: sources[0],
    })),
  ];
}
