import { type Load, labelOf } from "../adapter/contract.js";
import { groupBy, unique } from "../collections.js";
import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Party } from "../layout/arrange.js";
import { hiderOf } from "../layout/reader.js";
import { bytesOf } from "../manifest/source-file.js";
import { describe } from "../model/kinds.js";
import { folderOf } from "../paths.js";
import type { Owned } from "./outputs.js";

type Read = Owned & { load: Load };

const LISTED_SURFACES = ["skill", "agent", "command", "hooks", "mcp"];

function* checkSizes(read: Read[], runtime: string): Generator<Diagnostic> {
  const capped = read.flatMap(({ output, load }) =>
    load.maxBytes && "content" in output
      ? [{ ...output, ...load, path: output.path, bytes: bytesOf(output.content).length }]
      : [],
  );
  for (const { path, from, bytes, maxBytes = 0, fromInside } of capped) {
    const above = fromInside
      ? capped.filter(
          (other) => other.path !== path && `/${path}`.startsWith(`/${folderOf(other.path)}/`.replace("//", "/")),
        )
      : [];
    const total = above.reduce((sum, other) => sum + other.bytes, bytes);
    const what = above.length > 0 ? `${path} and the files above it` : path;
    if (total > maxBytes) yield buildProblems.TEXT_CUT(from[0]?.origin.at(["name"]), runtime, what, total, maxBytes);
  }
}

function* checkListed(read: Read[], all: Owned[], target: string, runtime: string): Generator<Diagnostic> {
  const mine = all.filter(({ targets }) => targets.includes(target));
  const myResources = new Set(mine.flatMap(({ output }) => output.from.map(describe)));
  const myCopies = new Set(
    mine.flatMap(({ output }) => output.from.map((resource) => `${describe(resource)} ${output.path}`)),
  );
  const listed = read
    .filter(({ output }) => LISTED_SURFACES.includes(output.surface))
    .flatMap((copy) => copy.output.from.filter(({ quiet }) => !quiet).map((resource) => ({ ...copy, resource })));
  for (const [id, copies] of groupBy(listed, ({ resource }) => describe(resource))) {
    const foreign = copies.filter(({ output }) => !myCopies.has(`${id} ${output.path}`));
    const leak = myResources.has(id) ? foreign.find(({ load }) => load.wins) : foreign[0];
    const others = unique(foreign.flatMap(({ targets }) => targets));
    const at = () => copies[0].resource.origin.at(["name"]);
    const files = unique(copies.map(({ output }) => output.path));
    if (leak) yield buildProblems.TEXT_LEAKS(at(), runtime, `the ${id}`, leak.output.path, others);
    else if (files.length > 1 && foreign.some(({ load }) => load.once !== "name")) {
      yield buildProblems.TEXT_LOADED_TWICE(at(), runtime, `the ${id}`, files, others);
    }
  }
}

/** What a runtime picks up from other targets' skills, agents, commands, hooks and servers, and what it cuts. */
export function checkWhatIsRead({ adapter, loadOf }: Party, all: Owned[]): Diagnostic[] {
  const paths = new Set(all.map(({ output }) => output.path));
  const read = all.flatMap((owned) => {
    const load = loadOf(owned.output.path);
    return load && !hiderOf(owned.output.path, load, (path) => paths.has(path)) ? [{ ...owned, load }] : [];
  });
  return [...checkSizes(read, labelOf(adapter)), ...checkListed(read, all, adapter.id, labelOf(adapter))];
}
