import { labelOf } from "../adapter/contract.js";
import { groupBy, unique } from "../collections.js";
import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Party } from "../layout/arrange.js";
import { isHidden } from "../layout/reader.js";
import { bytesOf } from "../manifest/source-file.js";
import { describe } from "../model/kinds.js";
import type { Owned } from "./outputs.js";

const LISTED_SURFACES = ["skill", "agent", "command", "hooks", "mcp"];

/** What a runtime picks up from other targets' skills, agents, commands, hooks and servers, and what it cuts. */
export function* checkWhatIsRead({ adapter, loadOf }: Party, all: Owned[]): Generator<Diagnostic> {
  const runtime = labelOf(adapter);
  const paths = new Set(all.map(({ output }) => output.path));
  const read = all.flatMap(({ output, targets }) => {
    const load = loadOf(output.path);
    if (!load || isHidden(output.path, load, (path) => paths.has(path))) return [];
    return [{ output, targets, load, isOwn: targets.includes(adapter.id) }];
  });

  for (const { output, load } of read) {
    const bytes = load.maxBytes && "content" in output ? bytesOf(output.content).length : 0;
    if (!load.maxBytes || bytes <= load.maxBytes) continue;
    yield buildProblems.TEXT_CUT(output.from[0]?.origin.at(["name"]), runtime, output.path, bytes, load.maxBytes);
  }

  const listed = read
    .filter(({ output }) => LISTED_SURFACES.includes(output.surface))
    .flatMap((copy) => copy.output.from.filter(({ quiet }) => !quiet).map((resource) => ({ ...copy, resource })));
  const mine = new Set(
    all.flatMap(({ output, targets }) => (targets.includes(adapter.id) ? output.from.map(describe) : [])),
  );
  for (const [id, copies] of groupBy(listed, ({ resource }) => describe(resource))) {
    const foreign = copies.filter(({ isOwn }) => !isOwn);
    const [first] = foreign;
    if (!first) continue;
    const at = first.resource.origin.at(["name"]);
    const others = unique(foreign.flatMap(({ targets }) => targets));
    const files = unique(copies.map(({ output }) => output.path));
    if (!mine.has(id)) yield buildProblems.TEXT_LEAKS(at, runtime, `the ${id}`, first.output.path, others);
    else if (files.length > 1 && foreign.some(({ load }) => load.once !== "name")) {
      yield buildProblems.TEXT_LOADED_TWICE(at, runtime, `the ${id}`, files, others);
    }
  }
}
